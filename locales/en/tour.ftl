# The captions of films/, which a test holds equal to these.
tour-rule-1 = Each cell is alive or dead, and has eight neighbours.
tour-rule-2 = A dead cell with exactly three live neighbours is born.
tour-rule-3 = A live cell with two or three survives. All others die.
tour-rule-4 = That is the whole rule.
tour-glider-1 = Five cells: the glider.
tour-glider-2 = No cell moves, yet the shape walks on for ever.
tour-gun-1 = Gosper's gun makes a glider every 30 generations.
tour-gun-2 = Streams of gliders can carry bits, and so Life can compute.
tour-methuselah-1 = Seven cells: the acorn.
tour-methuselah-2 = What still changes glows. What has settled turns blue.
tour-methuselah-3 = It takes 5,206 generations to come to rest.
tour-pull-back-1 = One cell, in a soup sown at random.
tour-pull-back-2 = Every cell follows the same rule, and sees only its neighbours.
tour-pull-back-3 = Order comes out of the noise, with nobody in charge.
tour-other-rule = Another rule: { $name }, { $rule }. { $description }.
