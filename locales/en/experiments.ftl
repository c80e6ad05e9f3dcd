## Experiments: the twin, the comparison of rules, the census and the atlas.
