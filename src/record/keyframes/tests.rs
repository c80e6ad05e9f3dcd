use super::*;
use crate::view::Point;

/// If this fails, files that people have written no longer give their films.
#[test]
fn version_1_keeps_its_meaning() {
    let keys: Keyframes = "version = 1
        keyframe = [
            { frame = 0, zoom = 16, center = [8, -4], caption = 'One' },
            { frame = 10, generation = 5, zoom = 4 },
            { frame = 15, caption = '' },
            { frame = 20, generation = 105, zoom = 'fit' },
            { frame = 29 },
        ]"
    .parse()
    .unwrap();
    let aim = Aim::new(Camera { center: DVec2::ONE.into(), zoom: 1.0 }, Point::ORIGIN);
    assert_eq!(keys.frames(), 30);
    assert_eq!(
        [0.0, 3.0, 10.0, 13.0, 25.0].map(|frame| keys.generation(frame)),
        [0, 1, 5, 35, 105]
    );
    assert_eq!(keys.camera(10.0, aim), Camera { center: (8.0, -4.0).into(), zoom: 4.0 });
    assert!((keys.camera(15.0, aim).zoom - 2.0).abs() < 1e-9);
    assert_eq!(keys.camera(29.0, aim), aim.fit);
    assert_eq!([14.0, 15.0].map(|frame| keys.caption(frame)), [Some("One"), None]);
}

#[test]
fn odd_numbers_have_their_obvious_meaning_or_an_error_that_names_the_field() {
    let odd = [
        ("0", 0.0),
        ("-1", -1.0),
        ("0.5", 0.5),
        ("1e3", 1e3),
        ("1_000", 1e3),
        ("+7", 7.0),
        ("1e6", 1e6),
        ("1e300", 1e300),
        ("99999999999999999999", 1e20),
    ];
    let meaningless = ["nan", "inf", "-inf", "0,25", "'0,25'", "1000X1000", "'10×10'", "true"];
    let aim = Aim::new(Camera { center: Point::ORIGIN, zoom: 1.0 }, Point::ORIGIN);
    for field in ["frame", "generation", "zoom", "center"] {
        for (text, meaning) in odd.into_iter().chain(meaningless.map(|text| (text, f64::NAN))) {
            let file = match field {
                "frame" => format!("[[keyframe]]\nframe = {text}"),
                "center" => format!("[[keyframe]]\nframe = 0\ncenter = [{text}, 0]"),
                _ => format!("[[keyframe]]\nframe = 0\n{field} = {text}"),
            };
            let value = file.parse::<Keyframes>().map(|keys| match field {
                "frame" => f64::from(keys.frames() - 1),
                "generation" => keys.generation(0.0) as f64,
                "zoom" => keys.camera(0.0, aim).zoom,
                _ => (keys.camera(0.0, aim).center - Point::ORIGIN).x,
            });
            match value {
                Ok(value) => assert!((value - meaning).abs() < 1e-9, "{file}: {value}"),
                Err(error) => {
                    assert!(text != "1e3" && error.to_string().contains(field), "{file}: {error}")
                }
            }
        }
    }
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("", "no keyframes"),
        ("version = 2\nnovelty = true", "version 2"),
        ("keyframe = [{ frame = 0, zom = 2 }]", "zom"),
        ("keyframe = [{ frame = 5 }, { frame = 5 }]", "frame 5 must come later"),
        ("keyframe = [{ frame = 0, generation = 9 }, { frame = 1, generation = 8 }]", "backwards"),
        ("keyframe = [{ frame = 0, zoom = nan }]", "zoom"),
        ("keyframe = [{ frame = 0, center = [nan, 0] }]", "center"),
        ("[[keyframe]]\nframe = 0\nzoom = fit", "line 3"),
    ] {
        let message = text.parse::<Keyframes>().unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}
