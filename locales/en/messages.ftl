# What has been done
saved = Saved { $path }
recorded = Recorded { $count } { $count ->
    [one] frame
   *[other] frames
} in { $path }
copied-cells = Copied { cells } as RLE.
copied-selection = Copied { cells }. { COMMAND_KEY() }+V pastes them.
copied-command = Copied: { $command }
grid-enlarged = The grid was enlarged to { $size }, to hold the pattern.
cells-cut-off = Some cells did not fit { $size }. Undo brings them back.
start-cut-off = The start does not all fit { $size }. To see it whole, undo, enlarge the grid, and go back again.
edits-left-behind = The changes made at generation { $generation } were left behind. Undo ({ COMMAND_KEY() }+Z) brings them back.
no-dialog = This desktop has no file dialog. Type the path of a file in the panel.

# What cannot be done
selection-is-empty = There is no live cell in the selection.
pattern-is-empty = That pattern has no live cell.
turned-does-not-fit = Turned, the selection would not fit the grid. Select less, or enlarge the grid.
too-many-cells = That is over { $limit } live cells, too many to copy, turn or hold. Select less, or save to a file.
too-big-to-save = The cells take more than { $limit }. Use lifescope run with --output instead.
command-needs-file = To repeat this world, a command needs a saved copy of it. Save the world to an .rle file first.
format-too-small = There are too many cells for that format. Use a name that ends in .{ $extension }.
format-loses = { $english }.
cannot-save = Cannot save { $path }: { $cause }.
cannot-record = Cannot record: { $detail }.
io-not-found = there is no such file or folder. Check the path
io-denied = permission was denied. Choose another file or folder
io-folder = it is a folder. Name a file in it
io-full = the disk is full. Free some space
io-other = { $detail }

# Worlds that are too big
grid-too-long = A { $size } grid is too big for this engine, which takes { $side } cells a side. Choose a smaller size.
grid-too-big = A { $size } grid needs { $needed }, more memory than is free. Choose a smaller size.
plane-too-big = The cells do not fit the open plane: { $reason }.
room-over-limit = it needs { $needed }, and the limit is { $limit } (--max-memory raises it)
room-too-long = this engine takes { $side } cells a side
room-device-full = it needs { $needed }, more memory than is free
room-too-many-nodes = it needs more than the { $limit } that HashLife may take (--max-memory raises that)
room-edge-of-plane = it reaches the end of the plane
room-last-generation = no later generation can be counted
metapixels-made = Each cell is now a machine, which takes { $period } generations for one of its own. Zoom in to see it work.
metapixels-need-hashlife = The engine is now Automatic, since only HashLife is fast enough for this.
too-many-metapixels = This world has over { $limit } cells, live or dead, which is too many to turn into metapixels. Choose a smaller size or pattern.
plane-flooded = Under { $rule } empty space comes alive, which the open plane cannot hold. Use wrapped or dead edges.
too-many-edits = This world's edits take { $limit }, which is the limit. Save it to a file, and open that.
device-failed = The graphics device failed: { $detail }. Close other programs, or update its driver.
grid-was-too-big = The graphics device had no room for a { $size } grid, so that change has been undone. Choose a smaller size.
engine-miscompiles = The driver of { $adapter } computes wrong cells, so the CPU engine has taken over. Your world is intact. After a driver update, try the GPU again in the World panel.
device-was-lost = The graphics device stopped. Lifescope has started again on { $adapter }, and is taking your world back to where it was.
device-was-full = The graphics device ran out of memory. Lifescope has started again on { $adapter }, and is taking your world back to where it was. If this goes on, close other programs or choose a smaller grid.

# Remembering
too-big-to-keep = This world is too big to be kept for the next start. Save it to a file if you want it back.
cannot-remember = The grid and the settings cannot be kept in { $path }: { $cause }.
set-aside-damaged = A saved file was damaged. It has been set aside as { $path }
set-aside-newer = A saved file comes from a newer Lifescope. It has been set aside as { $path }

# Rules
bad-rule-family = { $english }
bad-rule-topology = { $english }
bad-rule-nine = “{ $rule }” counts 9 neighbours, but a cell has 8. Use digits from 0 to 8
bad-rule-suffix = in “{ $rule }”, the grid must be written like :T100,80 (wrapped) or :P100,80 (dead edges)
bad-rule-mistyped = the rule “{ $rule }” is unknown. Did you mean { $name }?
bad-rule-spelling = “{ $rule }” is not a rule. Write neighbour counts as in B3/S23, or a name such as HighLife

# Reading patterns
the-pasted-text = the pasted text
cannot-read = Cannot read { $origin }: { $cause }.
read-at-line = line { $line }: { $cause }
read-empty = { $english }
read-unrecognised = { $english }
read-not-text = { $english }
read-damaged = { $english }
read-too-large = { $english }
read-does-not-fit = { $english }
read-syntax = { $english }
read-which-symbol = the grid is drawn in “{ $first }” and “{ $second }”, and either could be the live cell. Replace the one that is dead with a dot
read-which-spaces = { $english }
read-wrong-size = the size that it gives does not hold its { $rows } rows of up to { $columns } cells. Mend the size, or take it out
read-odd-row = the length of this row is { $cells }, and that of most is { $usual }. Write every cell of each row, with a dot for a dead one
read-odd-grid = the height of the grid that starts here is { $rows }, and that of the first is { $first }. Give whole grids of one size, with a blank line or a title between two
read-xlife-include = { $english }
read-xlife-blocks = { $english }
read-script = { $english }
read-boundary-cells = { $english }. Erase them in Golly or LifeViewer, or make them dead cells with “lifescope convert”
write-warning = Note that { $what }.
read-warning = The pattern was read, but note: { $what }.
odd-b0-with-s8 = { $english }
odd-b0-without-s8 = { $english }
odd-golly = { $english }
odd-no-end = { $english }
odd-letter = the letter { $letter } was read as a live cell
odd-text = { $english }
odd-second-pattern = line { $line } starts another pattern, and only the first was read
odd-layout = { $english }
odd-rule = it sets no rule, which means B3/S23, but a comment mentions { $rule }
odd-recentred = { $english }
odd-marks = both “{ $first }” and “{ $second }” were read as live cells
odd-short-rows = { $english }
odd-cut-grid = the last grid, at line { $line }, is cut short, and was left out
odd-double-width = { $english }
odd-pairs = { $english }
odd-first-pair = { $english }

# In a browser
downloaded = Downloaded { $name }
recording-is-full = The recording has reached { $limit }, which is the most that a page keeps.
copied-link = The link is copied. It is in the address bar too.
link-too-long = This world is too big for a link, which holds a small pattern or an untouched soup. Save it to a file instead.
link-damaged = This link is damaged, or was cut short. Ask for it again, and copy all of it.
link-newer = This link comes from a newer Lifescope. Reload the page to get it.
storage-full = The browser's storage is full, so the grid will not be kept. Save it to a file, or remove earlier drawings under Files.
storage-blocked = The browser blocks storage for this site, so the grid and the settings will not be kept. Save to a file, or allow site data.
no-palettes = This colour mode has no other palette. Choose your own colours under Colours.
