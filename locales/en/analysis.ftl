## What becomes of a pattern

pattern-summary = { $population } { $population ->
    [one] cell
   *[other] cells
} in { $groups } { $groups ->
    [one] group
   *[other] separate groups
} of touching cells
final-objects = Objects: { $objects }.

kind-dies = Dies
kind-still-life = Still life
kind-oscillator = Oscillator
kind-spaceship = Spaceship
kind-becomes-still = Settles into a still life
kind-becomes-periodic = Settles into an oscillator
kind-settles = Settles
kind-gun = Gun
kind-puffer = Puffer
kind-grows = Still growing
kind-unknown = Unknown

fate-empty = There is no live cell.
fate-dies = No cell is left at generation { $generation }.
fate-still-life = It never changes.
fate-oscillator = It comes back with period { $period }.
fate-spaceship = It comes back with period { $period }, { $move }.
fate-becomes-still = From generation { $generation } it has { fate-cells } and never changes again.
fate-becomes-periodic = From generation { $generation }, where it has { fate-cells }, it repeats with period { $period }.
fate-becomes-moving = From generation { $generation }, where it has { fate-cells }, it comes back with period { $period }, { $move }.
fate-settles = From generation { $generation }, where it has { fate-cells }, it is made of objects that never meet again.
fate-scatters = It is already made of objects that never meet.
fate-gun = It stays where it is and keeps firing, with period { $period }.
fate-puffer = It leaves a trail, and comes back with period { $period }, { $move }.
fate-grows = It was seen to grow up to generation { $generation }, where it has { fate-cells }. What it does later is not proved.
fate-unknown = It was not seen to settle up to generation { $generation }, where it has { fate-cells }. What it does later is not proved.
fate-speed = { $story } Its speed is { $speed }.
fate-cells = { $population } { $population ->
    [one] cell
   *[other] cells
}

move-left = { move-cells } to the left
move-right = { move-cells } to the right
move-up = { move-cells } up
move-down = { move-cells } down
move-both = { $across } and { $along }
move-cells = { $count } { $count ->
    [one] cell
   *[other] cells
}

speed-diagonal = { $speed } diagonal
figure-box = Bounding box { $size }
figure-envelope = { $size } over all phases
figure-heat = heat { $heat }
figure-apgcode = apgcode { $code }

## What is a world made of?

census-world = Generation { $generation }: { fate-cells } ({ $scope })
census-objects = { $objects ->
    [0] No object was found.
    [one] 1 object.
   *[other] { $objects } objects of { $kinds } { $kinds ->
        [one] kind
       *[other] kinds
    }.
}
census-all-settled = Every live cell is in one of them.
census-unsettled = { $count } { $count ->
    [one] cell is
   *[other] cells are
} in no settled object: { $share } of the population.
census-unexamined = { $count } { $count ->
    [one] cell was
   *[other] cells were
} not examined: { $share } of the population.
census-b0 = Under a rule with B0 the background is alive too, so nothing stands apart as an object.
census-let-settle = To let the world settle first, add --generations 10000.
census-others = { $count ->
    [one] 1 more kind
   *[other] { $count } more kinds
}
nature-still-life = still life
nature-oscillator = oscillator, period { $period }
nature-spaceship = spaceship, { $speed }

## Objects that the library does not hold

object-long-boat = Long boat
object-long-snake = Long snake
object-long-barge = Long barge
object-long-ship = Long ship
object-mango = Mango
object-shillelagh = Shillelagh
object-tub-with-tail = Tub with tail
object-canoe = Canoe
object-very-long-boat = Very long boat
object-integral-sign = Integral sign
object-hat = Hat
object-boat-tie = Boat-tie
object-ship-tie = Ship-tie
object-half-bakery = Half-bakery
object-paperclip = Paperclip
object-big-s = Big S
object-bi-pond = Bi-pond
object-titled = { $title }
object-edge-bound = Held by the edges
object-still-life = Still life { $code }
object-oscillator = Oscillator { $code }
object-spaceship = Spaceship { $code }

## Lists of patterns

groups-count = { $count } { $count ->
    [one] group
   *[other] groups
} of { $cells } touching { $cells ->
    [one] cell
   *[other] cells
}, up to rotation and reflection
still-lifes-count = { $count } { $count ->
    [one] state that never changes
   *[other] states that never change
}
still-lifes-none = Every such state with a live cell changes.
predecessors-count = { $count } { $count ->
    [one] predecessor
   *[other] predecessors
}
predecessors-none = None exists within these bounds: the search is complete.
listing-all = { $found } in all.
listing-smallest = { $found }: the smallest. There are more.
listing-sample = { $found }: the smallest found. There are more, and some may be smaller.
listing-gave-up = Gave up after finding { $found }. There may be more.
listing-gave-up-empty = Gave up with none found. Some may exist all the same.

scope-open = { $rule }, open plane
scope-dead = { $rule }, { $size } grid with dead edges
scope-torus = { $rule }, { $size } torus
scope-margin = { $scope }, margin { $margin }
scope-max-cells = { $scope }, population up to { $count }
scope-merged = { $scope }, up to position, rotation and reflection

## Which rule?

rule-birth = Birth must have: { $required }. Must not have: { $forbidden }. Free: { $free }.
rule-survival = Survival must have: { $required }. Must not have: { $forbidden }. Free: { $free }.
rule-no-digits = none
rule-count = { $count ->
    [one] One rule fits: { $rule }.
   *[other] { $count } rules fit. The nearest to Life is { $rule }.
}
rule-none = No rule fits, as two cells contradict each other.
witness-stays-dead = { $square } is dead, { live-neighbours }, and stays dead.
witness-is-born = { $square } is dead, { live-neighbours }, and is born.
witness-dies = { $square } is alive, { live-neighbours }, and dies.
witness-survives = { $square } is alive, { live-neighbours }, and survives.
live-neighbours = { $count ->
    [0] has no live neighbour
    [one] has 1 live neighbour
   *[other] has { $count } live neighbours
}

## Is Life special?

outcome-dies = Dies
outcome-dies-meaning = No cell is left
outcome-fills = Fills
outcome-fills-meaning = Every cell is alive
outcome-freezes = Freezes
outcome-freezes-meaning = It is still, or blinks in place
outcome-flashes = Flashes
outcome-flashes-meaning = Most cells flip back and forth
outcome-lively = Lively
outcome-lively-meaning = Part of it moves, the rest is calm
outcome-boils = Boils
outcome-boils-meaning = It changes everywhere
atlas-title = The atlas of { $count } rules
atlas-experiment = One soup under every B/S rule: { $size } torus, density { $density }, seed { $seed }, generation { $generation }
atlas-soup = The soup
atlas-life = Life, B3/S23
atlas-digits = B3 means that a dead cell with 3 live neighbours is born, and S2 that a live cell with 2 survives.
atlas-layout = Each tile is one rule. The bars show its digits, and adjacent tiles differ in just one.
atlas-shades = A frozen world is lighter where it is fuller. A boiling one is darker where it changes more.

## Progress

progress-generations = generations
progress-groups = groups
progress-found = found
progress-cells = cells
progress-rules = rules
