## The panel of the experiments

tab-lab = Lab
tab-lab-tip = Experiments: a twin world, rules side by side, the atlas of all rules, and a census
heading-lab = Experiments
experiment-end = End
experiment-end-help = End the twin or the comparison
experiment-replaced = A twin and rules side by side do not go together, so the other one has ended.
command-needs-fork = A command begins its experiment where its world begins. Go to the generation at which the experiment began, save the world there, and copy the command again.

## The twin

lab-twin = Does one cell matter?
twin-pick = Toggle one cell in a twin
twin-pick-tip = Run a second world that differs by one cell
twin-note = A twin world runs beside this one, with one cell toggled. The cells in which they differ are lit up.
twin-picking = Click the cell that is to differ in the twin. One beside live cells has the best chance.
twin-origin = Cell { $cell } was toggled at generation { $generation }.
twin-outside = The twin's cell lies outside the grid. Press Z, and click another.
twin-differing = { $count ->
    [0] No cell differs
    [one] 1 cell differs
   *[other] { $count } cells differ
}
twin-too-large = Too many cells to compare
twin-generations = generations
twin-ended = The twin has ended. { $reason }

## Rules side by side

lab-compare = Side by side
compare-field = A rule to compare with
compare-add = Add a rule
compare-remove = Take { $rule } away
compare-note = The same start under up to four rules. Adding one goes back to the start.
compare-ended = { $rule } cannot be shown beside this world. { $reason }

## The census

lab-census = What is it made of?
census-take = Count the objects
census-take-tip = Name and count every object of the world
census-later = +{ $count } first
census-later-tip = Let the world settle for { $count } generations, and then count
census-note = When a soup has settled, nearly all of it is a few kinds of object.
census-counting = Counting…
census-of = Generation { $generation }: { $text }
census-rarest = Fly to the rarest
census-fly = Fly to the next one
census-light-unsettled = Unsettled cells
census-too-large = This world is too large for a census, which takes up to { $limit } live cells that lie not too far apart. Choose a smaller grid, or let it settle further.

## The atlas of rules

lab-atlas = Is Life special?
atlas-open = Atlas of all rules
atlas-open-tip = A map of what each of the 262,144 rules makes of one soup
surprise = Surprise me
surprise-tip = Open a random rule that neither dies nor boils
atlas-map = The map of all rules
atlas-find-life = Life
atlas-running = { $count } rules have been run…
atlas-run-rule = Open this rule
atlas-walk = Go to { $rule }
atlas-how = Each tile is one rule, and differs from the four beside it by one digit. Zoom in to see them live. Click one to open it, or walk with the arrow keys.
