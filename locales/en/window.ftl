cells = { $count } { $count ->
    [one] cell
   *[other] cells
}
