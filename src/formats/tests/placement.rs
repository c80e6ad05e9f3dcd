//! Where the cells of a file go in a world.

use super::parsed;
use crate::life::Size;

fn corner(text: &str, grid: Option<Size>) -> (i64, i64) {
    let live = parsed(text).placed(grid).unwrap().bounds().unwrap();
    (live.left, live.top)
}

#[test]
fn a_position_is_the_corner_of_the_box_and_is_kept_if_the_cells_fit() {
    let text = "#CXRLE Pos=10,-20\nx = 9, y = 9\n2$b3o!";
    assert_eq!(corner(text, None), (11, -18));
    assert_eq!(corner(text, Some(Size::new(27, 36))), (11, -18));
    assert_eq!(corner(text, Some(Size::new(26, 36))), (-3, -2));
    assert_eq!(corner(text, Some(Size::new(27, 35))), (-3, -2));
    assert_eq!(corner(text, Some(Size::new(8, 9))), (-1, 0));
}

#[test]
fn the_box_is_centred_only_if_it_holds_the_cells() {
    assert_eq!(corner("x = 10, y = 4\n3o!", None), (-5, -2));
    assert_eq!(corner("x = 2, y = 4\n3o!", None), (-1, 0));
    assert_eq!(corner("5$5b4o!", None), (-2, 0));
    assert_eq!(corner("......\n..OO..\n", None), (-1, 0));
}

#[test]
fn formats_with_coordinates_keep_them() {
    assert_eq!(corner("#Life 1.06\n7 -9", None), (7, -9));
    assert_eq!(corner("#Life 1.05\n#P 7 -9\n.\n.*", None), (8, -8));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1", None), (0, 1));
    assert_eq!(corner("#R 7 -9\nx = 1, y = 1\no!", None), (7, -9));
    assert_eq!(corner("#CXRLE Pos=1,2\n#P 7 -9\nx = 1, y = 1\no!", None), (1, 2));
}

#[test]
fn a_pattern_is_never_cropped() {
    assert_eq!(corner("4o$o!", Some(Size::new(4, 2))), (-2, -1));
    let error = parsed("4o$o!").placed(Some(Size::new(3, 50))).unwrap_err();
    assert!(error.to_string().contains("at least 4x2"), "{error}");
}

#[test]
fn a_picture_is_meant_as_a_grid_and_a_tight_box_is_not() {
    let side = |text: &str| {
        crate::formats::read(text.as_bytes()).unwrap().intended_grid().map(|grid| grid.width)
    };
    let texts = ["OO..\nO...\n...O\n..OO\n", "x = 4, y = 4\n2o$o$3bo$2b2o!", "OO\nOO\n"];
    assert_eq!(texts.map(side), [Some(4), None, None]);
}
