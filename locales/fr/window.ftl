cells = { $count } { $count ->
    [one] cellule
   *[other] cellules
}
