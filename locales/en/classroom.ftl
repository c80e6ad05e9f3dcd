
## Shared by the panels

classroom-more = { $name }: one more
classroom-fewer = { $name }: one fewer
classroom-grid = Grid
classroom-columns = Columns
classroom-rows = Rows
classroom-wraps = Edges wrap around
classroom-clear = Clear
classroom-merge = Merge symmetric ones
classroom-stop = Stop
classroom-card = Pattern { $number }: { $about }
classroom-page = Page { $page } of { $pages }
classroom-first-page = First page
classroom-previous-page = Previous page
classroom-next-page = Next page
classroom-last-page = Last page
classroom-refused = This cannot be done: { $reason }.
classroom-refused-b0 = Under { $rule }, empty space comes alive, so it would fill the open plane at once. Use a bounded grid, or another rule.
classroom-refused-cells = There are too many live cells to analyse. Select a part of the grid.
classroom-refused-area = { $width } × { $height } cells are too many to search: the most is { $most }. Select a smaller part, or search within a smaller margin.
classroom-refused-empty = There is no live cell. Draw a pattern first.

## The lesson view

tab-classroom = Classroom
tab-classroom-tip = The lesson view, and what becomes of a pattern
heading-classroom = Classroom
lesson-open = Lesson view
lesson-open-tip = A small grid that fills the screen, and says why each cell lives or dies
lesson-leave = Leave
lesson-leave-tip = Back to the workbench. The lesson stays as it is (Esc)
lesson-observe = Observe
lesson-predict = Predict
lesson-hint = Click a square to bring it to life.
    Point at one to see what happens to it.
lesson-predict-hint = Draw the next generation on the second grid, then check it.
lesson-generation = Generation { $number }
lesson-changed = Generation { $number }, changed
lesson-start-here = Start from here
lesson-start-here-tip = Make this grid generation 0
lesson-next = Next generation (N)
lesson-back = Step back (B)
lesson-restart = Generation 0
lesson-counts = Live neighbours
lesson-marks = Birth, survival and death
lesson-marks-tip = A letter on each cell says what happens to it. In a prediction, they show once it is checked
lesson-mark-birth = B
lesson-mark-survival = S
lesson-mark-death = D
lesson-legend-birth = { $letter }: birth
lesson-legend-survival = { $letter }: survival
lesson-legend-death = { $letter }: death
lesson-draw = Draw
lesson-draw-tip = A click changes a cell. So do the arrows and Enter
lesson-point = Point
lesson-point-tip = A click picks a cell and changes nothing, for a touch screen or a whiteboard
lesson-rule = Rule { $rule }
lesson-born-with = Born with
lesson-survives-with = Survives with
lesson-guess = Your prediction
lesson-check = Check
lesson-copy = Start from a copy
lesson-answer = Show the answer
lesson-hide-answer = Hide it
lesson-the-answer = The answer
lesson-answer-alone = This is generation { $number }.
lesson-answer-verdict = { $count ->
    [0] Your prediction was the same.
    [one] Your prediction differs in 1 cell: { $names }.
   *[other] Your prediction differs in { $count } cells: { $names }.
}
lesson-verdict = { $count ->
    [0] Every cell is right!
    [one] 1 cell is wrong: { $names }.
   *[other] { $count } cells are wrong: { $names }.
}
lesson-worksheet = Worksheet
lesson-grids = Generations
lesson-with-answers = With the answers
lesson-save = Save as PNG
lesson-worksheet-file = worksheet
lesson-answers-file = answers
lesson-exercise = Exercise file
lesson-save-grid = Save this grid
lesson-exercise-file = exercise
lesson-no-dialog = This desktop has no file dialog. Drop the file on the window.
lesson-workbench = Workbench
lesson-take = Take its cells
lesson-take-tip = Those of its selection, or else of its whole grid
lesson-send = Send this grid to it
lesson-send-open = Send it, with no edges
lesson-instruction = Draw each generation. Live neighbours to be born: { $birth }. To survive: { $survival }.
lesson-needs-room = This pattern outgrows the lesson's grid, so it has opened on the open plane. Shift+L returns to the lesson.
lesson-too-large = That pattern does not fit the lesson, whose grid has up to { $most } × { $most } cells. Select a part of it.

lesson-neighbours = { $count ->
    [0] { $square } has no neighbour.
    [one] { $square } has 1 neighbour: { $names }.
   *[other] { $square } has { $count } neighbours: { $names }.
}
lesson-or = { $first } or { $last }
lesson-birth = { $square } is dead and { live-neighbours }, so it is born.
lesson-survival = { $square } is alive and { live-neighbours }, so it survives.
lesson-stays-dead = { $square } is dead and { live-neighbours }, so it stays dead: a birth takes exactly { $needed }.
lesson-never-born = { $square } stays dead: under this rule no cell is ever born.
lesson-isolation = { $square } is alive and { live-neighbours }, so it dies of isolation: it needs { $needed }.
lesson-overcrowding = { $square } is alive and { live-neighbours }, so it dies of overcrowding: it needs { $needed }.
lesson-other-death = { $square } is alive and { live-neighbours }, so it dies: it needs { $needed }.
lesson-never-survives = { $square } dies: under this rule no cell ever survives.

## The questions

identify-title = What becomes of it?
identify-open = Ignore the edges
identify-world = Analyse the grid
identify-selection = Analyse the selection
identify-others = { $count ->
    [one] And 1 other kind.
   *[other] And { $count } other kinds.
}
identify-pointer = Name the object under the pointer

gallery-title = Small patterns
gallery-groups = Groups of touching cells
gallery-still-lifes = Still lifes of a small grid
gallery-cells = Cells
gallery-list = List them all

backwards-title = Backwards
backwards-grid = States of the whole grid
backwards-plane = Within a margin, with no edges
backwards-target = What leads to { $count ->
    [one] this cell
   *[other] these { $count } cells
}:
backwards-margin = Margin
backwards-limit-cells = Limit the number of cells
backwards-max-cells = At most
backwards-results = Results to keep
backwards-many = Many
backwards-world = Find the predecessors
backwards-selection = Find the selection's predecessors

infer-title = Which rule?
infer-hint = Draw a grid before and after one step, and see which rules do that.
infer-before = Before
infer-after = After
infer-use = Use { $rule }
infer-step = Fill in by { $rule }

## Sharing the lesson

share-open = Share
share-open-tip = A link and a QR code that open this tab, grid and rule
share-hint = The link opens “{ $tab }” with this grid and rule, in English. It leaves out your prediction.
share-address = Address of the page
share-address-hint = https://…
share-needs-address = Type the address at which your class opens Lifescope's web page. It is remembered.
share-bad-address = An address starts with https:// or http://, and has no spaces. Copy it from your browser's address bar.
share-local-address = This address works only on this computer. For a phone, type the one that your class uses.
share-too-long = These grids are too many for a link. Keep fewer generations.
share-too-long-for-code = This link is too long for a QR code. Copy it, or keep fewer generations.
share-copy = Copy the link
share-copied = The link is copied.
share-save = Save the QR code
share-file = qr-code
share-code = QR code
share-no-code = The code to scan will appear here.
share-done = Back to the grid
share-earlier = My earlier work
share-earlier-tip = Return to what the lesson held before a link was opened. What it holds now is kept too

## Checking a program

program-title = Check my program
program-hint = Paste two or more generations that your program printed, or draw them here.
program-field = Your program's grids
program-example = Generation 0
    0 0 0
    1 1 1
    0 0 0
    Generation 1 …
program-shown = Step
program-add = Add a generation
program-remove = Remove the last
program-too-large = A grid here has up to { $most } × { $most } cells. Print a smaller one, or use the command “lifescope check”.
program-unreadable = The grids cannot be read: { $cause }.
program-first-mistake = Show the first mistake

diagnosis-one-grid = There is only one grid. Give two generations or more, with a blank line or a title such as “Generation 1” between them.
diagnosis-no-grid = Pattern { $grid } does not say where its cells lie in the grid. Write out every row, with a dot for each dead cell.
diagnosis-sizes = Grid { $grid } is { $size }, and the first is { $first }. Write out every row and column, even the dead ones.
diagnosis-too-much = That is too much to check: a grid's cells times the generations may come to { $most }. Give fewer generations, or a smaller grid.
diagnosis-right = Every cell is right, from generation { $first } to { $last }.
diagnosis-step-right = Generation { $generation } follows from the grid before it.
diagnosis-wrong = Generation { $generation } is wrong in { $count ->
    [one] 1 cell:
   *[other] { $count } cells. The first:
} { $cell }.
diagnosis-should-live = { $square } should be alive
diagnosis-should-be-dead = { $square } should be dead
diagnosis-failed = generation { $generation } is wrong
diagnosis-expected = Expected
diagnosis-yours = Yours
diagnosis-computed = Your grids leave out generation { $generation }, so it was computed from the one before.
diagnosis-live-neighbours = Its live neighbours: { $names }.
diagnosis-edges-guessed = These edges fit your grids best.
diagnosis-too-simple = A program with a usual mistake could print these grids too. To be sure, try a random grid with live cells on its edges.
diagnosis-too-long = These grids are too large, or too many generations apart, to try every usual mistake. Print each generation of a small random grid.
diagnosis-causes = { $count ->
    [0] No usual mistake gives all these grids. Print how many neighbours your program counts for that cell.
    [one] This mistake gives exactly your grids:
   *[other] Each of these mistakes gives exactly your grids. A random grid would tell them apart:
}
diagnosis-two-faults = { $first } And as well: { $second }
fault-in-place = Your program updates the grid in place, so a cell sees neighbours that have already changed. Write the new generation into a second grid.
fault-counts-itself = Your program counts a cell among its own neighbours. Leave out the offset (0, 0).
fault-some-edges-dead = Your program wraps around at some edges only: { $sides }. In Python, the index −1 reads the last item, and is no error. Check all four bounds before you read a neighbour.
fault-some-edges-torus = Your program does not wrap around at some edges: { $sides }. Take both indices modulo the size. In C or Java, add the size first.
fault-other-edges-dead = Your program's edges wrap around, and they should be dead. If you meant that, check it again with wrapped edges.
fault-other-edges-torus = Your program's edges are dead, and they should wrap around. If you meant that, check it again with dead edges.
fault-side-left = left
fault-side-top = top
fault-side-right = right
fault-side-bottom = bottom
fault-rows-run-on = In your program, the end of a row touches the start of the next. Check the column before you compute the index in the list.
fault-clamped-edges = Beyond the border, your program reads the nearest cell again, and so counts it twice. Do not clamp the indices.
fault-misses-first = Your program sees no neighbour in the first row or column. The index 0 is within the grid: test 0 <= x, and not 0 < x.
fault-skips-border = Your program does not compute the cells of the border. Loop over every row and column, and check the bounds for each neighbour.
fault-skips-last = Your program does not compute the last row and column. Its loops stop one too early.
fault-no-diagonals = Your program leaves out the four diagonal neighbours. A cell has eight.
fault-only-diagonals = Your program counts only the diagonal neighbours. Leave out an offset only if both of its parts are 0.
fault-short-range = Your program sees no neighbour to the right or below. In Python, range(-1, 1) stops at 0: write range(-1, 2).
fault-misses-neighbour = Your program leaves out the neighbour { $place }.
fault-neighbour-0 = at the top left
fault-neighbour-1 = above
fault-neighbour-2 = at the top right
fault-neighbour-3 = on the left
fault-neighbour-4 = on the right
fault-neighbour-5 = at the bottom left
fault-neighbour-6 = below
fault-neighbour-7 = at the bottom right
fault-shared-rows = All the rows of your new grid are one and the same list, as [[0] * n] * n makes them in Python. Make a new list for each row.
fault-never-dies = In your program, no cell ever dies. In Python, “n == 2 or 3” is always true: write “n == 2 or n == 3”. If the new grid starts as a copy, set its dead cells too.
fault-transposed = Your program swaps rows and columns. Use the indices in the same order to read and to write.
fault-skips-generation = Your program skips a generation: it takes two steps between two grids.
fault-repeats-generation = Your program prints the same grid again. Put the new grid in the old one's place after each step.
fault-other-rule = Your program follows the rule { $other }, and not { $rule }. Check its conditions. { $cases }
fault-stays-dead = A dead cell that { live-neighbours } stays dead.
fault-is-born = A dead cell that { live-neighbours } is born.
fault-dies = A live cell that { live-neighbours } dies.
fault-survives = A live cell that { live-neighbours } survives.
