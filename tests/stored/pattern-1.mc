[M2] (lifescope 0.1.0)
#R B36/S23:T30,21
#G 42
#N Étoile
#O The tests
#C A glider on a torus.
$$..*$...*$.***$
4 0 0 1 0
