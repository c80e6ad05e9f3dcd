use super::*;
use crate::film::{FrameRate, Layer, Scene};
use crate::life::{Density, Origin, Setup, Size, Soup, Symmetry, Topology};

fn film_of(script: &Script) -> Result<Film, FilmError> {
    let (folder, look) = (Path::new("."), Look::default());
    let context =
        Context { folder, look, language: Language::French, max_memory: Setup::DEFAULT_MAX_MEMORY };
    Ok(script.film(context)?.0)
}

fn film(text: &str) -> Result<Film, FilmError> {
    film_of(&Script::read(text.as_bytes())?)
}

fn generations(scene: &Scene, seconds: [f64; 4]) -> [u64; 4] {
    seconds.map(|seconds| scene.generation(30.0 * seconds))
}

/// If this fails, files that people have written no longer give their films.
#[test]
fn version_1_keeps_its_meaning() {
    let film = film(
        "version = 1
        [[scene]]
        size = 40
        density = '10%:60%'
        seconds = 4
        caption = { en = 'One <i>', fr = 'Un' }
        keyframe = [{ time = 1, generation = 10 }, { time = 2.5, caption = '' }]
        [[scene]]
        pattern = 'glider'
        fade = 2
        keyframe = [{ time = 0, generation = 60, caption = 'Two' }, { time = 3, generation = 0 }]
        [[scene]]
        gallery = 'coral'
        start = 1e3
        seconds = 1",
    )
    .unwrap();
    let [soup, glider, coral] = &film.scenes[..] else { panic!() };
    let soup_of_first = Soup::new(1, Density::new(0.1).unwrap(), Size::square(40));
    assert_eq!(
        soup.setup,
        Setup::torus_of(Soup { right_density: Density::new(0.6), ..soup_of_first })
    );
    assert_eq!(generations(soup, [0.0, 0.5, 4.0, 6.0]), [0, 5, 40, 60]);
    assert_eq!(generations(glider, [0.0, 1.0, 3.0, 9.0]), [60, 40, 0, 0]);
    assert_eq!(generations(coral, [0.0, 0.5, 1.0, 2.0]), [1000, 1060, 1120, 1240]);

    let layer = |scene, time, opacity| Layer { scene, time, opacity };
    assert_eq!(film.layers(150.0), [layer(0, 150.0, 1.0), layer(1, 30.0, 0.5)]);
    assert_eq!(
        [film.layers(180.0), film.layers(210.0)],
        [[layer(1, 60.0, 1.0)], [layer(2, 0.0, 1.0)]]
    );
    let rates = ["25", "29.97", "60"].map(|rate| film.frames(rate.parse().unwrap()));
    assert_eq!(rates, [200, 240, 480]);
    assert_eq!(
        film.subtitles(Language::English, FrameRate::whole(25), 150, false),
        "1\n00:00:00,000 --> 00:00:02,500\nOne <\u{2060}i>\n\n2\n00:00:04,000 --> 00:00:06,000\nTwo\n\n"
    );
    let reversed = film.subtitles(Language::French, FrameRate::USUAL, 240, true);
    assert!(reversed.ends_with("2\n00:00:05,500 --> 00:00:08,000\nUn\n\n"), "{reversed}");
}

#[test]
fn a_world_comes_back_from_its_table() {
    let soup =
        Soup { symmetry: Symmetry::Rotate4, ..Soup::new(u64::MAX, Density::HALF, Size::square(9)) };
    for topology in
        [Topology::Open, Topology::Dead(Size::new(30, 9)), Topology::Torus(Size::square(40))]
    {
        for (origin, generation) in
            [(Origin::Soup(soup), 0), (Origin::Pattern(soup.to_pattern().translated(3, 0)), 7)]
        {
            let setup = Setup {
                rule: "B36/S23".parse().unwrap(),
                generation,
                ..Setup::life(origin, topology)
            };
            let table = SceneTable { seconds: Some(1.0), ..SceneTable::of_world(&setup) };
            let text = Script { scenes: vec![table], ..Script::default() }.to_toml();
            assert_eq!(film(&text).unwrap().scenes[0].setup, setup, "{text}");
        }
    }
}

#[test]
fn mistakes_are_named() {
    for (fields, words) in [
        ("seconds = 0", "scene 1: it needs a length"),
        ("seconds = nan", "needs a length"),
        ("seconds = 1\nfade = 2", "fade"),
        ("seconds = 1\nspeed = -1", "speed"),
        ("secondes = 1", "line 2"),
        ("seconds = 1\npattern = 'glidr'", "Did you mean \"glider\""),
        ("seconds = 1\npattern = 'glider'\ntext = 'A'", "both `pattern` and `text`"),
        ("seconds = 1\npattern = 'glider'\nedges = 'dead'", "`size = \"500\"`"),
        ("seconds = 1\nimage = 'none.png'", "folder of the film file"),
        ("seconds = 1\ngallery = 'coral'\nrule = 'life'", "its own world"),
        ("seconds = 1\ndensity = 25", "density = 25: expected"),
        ("seconds = 1\ncolors = 'red'", "activity, age"),
        ("seconds = 1\ncaption = { de = 'Eins' }", "{ en ="),
        ("seconds = 1\nkeyframe = [{ time = 2 }]", "which ends at 1"),
        ("seconds = 1,5", "with a point"),
        ("seconds =\u{a0}1", "no-break space"),
        ("seconds = 10s", "no unit"),
        ("seconds = '10'", "no quotes"),
        ("seconds = 1\ntext = “Été”", "straight quotes"),
        ("seconds = 1\nimage = \"C:\\Users\\a.png\"", "single quotes"),
        ("seconds = 1\npallete = 'ice'", "Did you mean `palette`"),
        ("[[scene.keyframe]]\ntime = 1\nseconds = 1", "above its keyframes"),
        ("seconds = 1\n[[keyframe]]\ntime = 1", "[[scene.keyframe]]"),
        ("keyframe = [{ time = 2 }, { time = 2 }]", "must come later"),
        ("keyframe = [{ time = 2, zoom = 0 }]", "time 2 needs a zoom"),
        ("keyframe = [{ time = 2, explain = { ring = [1] } }]", "a ring needs a cell"),
    ] {
        let message = film(&format!("[[scene]]\n{fields}")).err().unwrap().to_string();
        assert!(message.contains(words), "{fields}: {message}");
    }
    assert!(matches!(film("version = 1"), Err(FilmError::NoScenes)));
    assert!(matches!(film("[[keyframe]]\nframe = 0"), Err(FilmError::IsKeyframes)));
}
