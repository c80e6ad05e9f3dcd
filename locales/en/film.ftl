figure-generation = Generation
figure-population = Population

# The Film panel
tab-film = Film
tab-film-tip = Compose a film from keyframes, and export it
heading-film = Film
add-keyframe = Add a keyframe
add-keyframe-tip = Add the present view and generation to the film
preview = Preview
preview-tip = Play the film, or go back to the world
preview-help = Preview the film
leave-preview = Back to the world
film-how-to = Frame a view, and add a keyframe. Then move the view, let the cells run, and add another: the film goes smoothly from one to the next. Another world, or other colours, begin a new scene.
film-is-opened = This is the film that is being shown. Your own is back when you leave it.
scene-number = Scene { $number }
cross-fade = Fade in
remove-scene = Remove this scene
remove-keyframe = Remove this keyframe
put-back = Put back what was removed
keyframe-seconds = Seconds until the next keyframe
keyframe-generation = gen. { $generation }
caption = Caption
explain = Rule
explain-tip = In a close view, show each cell's neighbours, and who is born and who dies
film-strip = Time in the film
film-time = { $time } / { $length } s
play-show = Play
pause-show = Hold
leave-show = Leave

# Exports
export = Export
export-size = Size of the frames
export-rate = Frame rate
frames-a-second = { $rate } frames/s
export-figures = Generation and population
motion-blur = Motion blur
transparent = Transparent background
export-film = Export the film
save-film-file = Save its file
export-progress = Frame { $done } of { $frames }
cancel-export = Cancel
exported = The film is in { $path }
reveal = Show the folder
cannot-reveal = No file manager would open. The film is in { $path }
record-as = Record as:
export-too-large = This device draws { $side } pixels a side at most. Choose a smaller size.
video-needs-ffmpeg = MP4 and WebM need the program ffmpeg. Install it, or choose GIF or PNG.
video-needs-encoder = This ffmpeg was built without { $encoder }. Install a full build, or choose another format.
gif-too-fast = A GIF plays at 50 frames a second at most. Choose a lower rate.
read-bad-film = { $detail }

# Starts from words, an image or a gradient
words = Words
words-hint = Emergence
write-words = Write
image-by-drop = For a picture, open a PNG or JPEG file, or drop it on the window.
words-blank-or-long = Type a few words first, of fewer than 1,000 letters.
words-lack-letters = The font lacks { $characters }. Use Latin, Greek or Cyrillic letters.
read-bad-image = { $english }
gradient = Gradient from left to right
right-density = At the right

# The wall
director = Director
director-tip = Scene after scene, with a camera that finds things to see. Your world waits for you
director-help = Start or leave the director
wall-named-rule = { $name }, { $rule }. { $description }.
wall-rule = The rule { $rule }.
wall-invitation = Touch the picture to sow life.
visitor-paint = Sow
visitor-move = Move
visitor-closer = Closer
visitor-further = Further
