//! The World panel: the rule, the grid's size and edges, the random fill, and the engine.

use eframe::egui::{self, RichText, Ui};

use super::controls::{Button, Controls, Variant, field, is_entered, is_escaped, whole_number};
use super::style;
use crate::engine::{EngineChoice, EngineFactory};
use crate::life::rule_text::FileRule;
use crate::life::{Density, Edges, Rule, Size, SoupShape, Symmetry, Topology, named_rules};
use crate::locale::{Language, Phrase, phrase, tr};
use crate::viewer::action::Action;
use crate::viewer::{Command, wording};

const PRESETS: [Size; 8] = [
    Size::square(20),
    Size::new(50, 30),
    Size::square(100),
    Size::new(250, 150),
    Size::square(1000),
    Size::new(1920, 1080),
    Size::square(4096),
    Size::square(16384),
];

/// The sides of the patches on offer.
const PATCHES: [u32; 3] = [16, 64, 256];

#[derive(Default)]
pub struct WorldForm {
    words: String,
    rule: FieldState<Rule, String>,
    /// The width and the height. The open plane has none.
    sides: FieldState<Option<Size>, [String; 2]>,
    seed: FieldState<(), String>,
}

/// The text of a field, and its error. Both are reset whenever the value behind the field changes.
struct FieldState<V, T> {
    value: Option<V>,
    text: T,
    error: Option<Phrase>,
}

impl<V, T: Default> Default for FieldState<V, T> {
    fn default() -> Self {
        Self { value: None, text: T::default(), error: None }
    }
}

impl<V: PartialEq, T> FieldState<V, T> {
    fn follow(&mut self, value: V, text: impl FnOnce() -> T) {
        if self.value.as_ref() != Some(&value) {
            *self = Self { value: Some(value), text: text(), error: None };
        }
    }

    fn show_error(&self, ui: &mut Ui, controls: &Controls) {
        self.error.iter().for_each(|it| style::error(ui, controls.language.say(it)));
    }
}

/// The items of a menu of the named rules. Gives the one that is clicked.
pub fn named_rule_list(ui: &mut Ui, present: Option<Rule>, language: Language) -> Option<Rule> {
    let mut chosen = None;
    for named in named_rules::ALL {
        let tip = format!("{}\n{}", named.rule, tr!(language, named.description_id()));
        let item = ui.selectable_label(Some(named.rule) == present, named.name).on_hover_text(tip);
        chosen = chosen.or(item.clicked().then_some(named.rule));
    }
    chosen
}

impl WorldForm {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let language = controls.language;
        style::section(ui, tr!(language, "rule"));
        self.rule(ui, controls);
        toggles(ui, controls);
        controls.button(ui, Action::Metapixels, Variant::Raised);
        style::section(ui, tr!(language, "size"));
        self.size(ui, controls);
        style::section(ui, tr!(language, "edges"));
        self.edges(ui, controls);
        style::section(ui, tr!(language, "soup"));
        self.soup(ui, controls);
        style::section(ui, tr!(language, "words"));
        self.words(ui, controls);
        style::section(ui, tr!(language, "engine"));
        engine(ui, controls);
    }

    fn rule(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (rule, language) = (controls.summary.now.entry.rule, controls.language);
        self.rule.follow(rule, || rule.to_string());
        let named = named_rules::of(rule);
        ui.horizontal(|ui| {
            let input =
                field(ui, &mut self.rule.text, tr!(language, "rule-field"), "B3/S23".into(), 124.0);
            if is_escaped(&input) {
                self.rule.value = None;
            } else if input.lost_focus() {
                self.enter_rule(controls);
            }
            input.on_hover_text(tr!(language, "rule-field-tip"));
            ui.spacing_mut().interact_size.y = style::CONTROL_HEIGHT;
            let name = named.map_or(tr!(language, "named-rules"), |named| named.name.to_owned());
            let list = egui::ComboBox::from_id_salt("named rules").selected_text(name).truncate();
            let list = list.width(ui.available_width()).height(420.0).show_ui(ui, |ui| {
                controls.send(named_rule_list(ui, Some(rule), language).map(Command::PickRule));
            });
            list.response.accessible_name(tr!(language, "named-rules"));
        });
        self.rule.show_error(ui, controls);
    }

    fn enter_rule(&mut self, controls: &mut Controls) {
        match self.rule.text.parse() {
            Ok(FileRule { rule, topology: Topology::Open, .. })
                if rule.has_b0() && controls.summary.now.entry.topology.size().is_none() =>
            {
                self.rule.error = Some(phrase!("plane-flooded", rule));
            }
            Ok(FileRule { rule, topology, .. }) => {
                controls.send((!topology.is_open()).then_some(Command::SetTopology(topology)));
                let is_name = named_rules::find(&self.rule.text).is_some();
                controls.send(if is_name {
                    Command::PickRule(rule)
                } else {
                    Command::SetRule(rule)
                });
                self.rule.value = None;
            }
            Err(error) => self.rule.error = Some(wording::rule_error(&error)),
        }
    }

    fn size(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (topology, language) = (controls.summary.now.entry.topology, controls.language);
        let edges = if topology.is_open() { Edges::Torus } else { topology.edges() };
        let resize = |size| Command::SetTopology(Topology::new(edges, size));
        let texts = |size: Size| [size.width, size.height].map(|side| side.to_string());
        self.sides.follow(topology.size(), || topology.size().map(texts).unwrap_or_default());
        ui.horizontal_wrapped(|ui| {
            for size in PRESETS {
                let button =
                    Button::plain(tr!(language, "as-is", text = size), tr!(language, "size-tip"));
                let is_current = topology.size() == Some(size);
                controls.command_button(ui, button.switch(is_current), resize(size));
            }
        });
        ui.horizontal(|ui| {
            let [width, height] = &mut self.sides.text;
            let width = controls.field(ui, width, ["width"; 2], 76.0);
            ui.label("×");
            let height = controls.field(ui, height, ["height"; 2], 76.0);
            let button = ui.add(Button::plain(tr!(language, "resize"), tr!(language, "size-tip")));
            if button.clicked() || is_entered(&width) || is_entered(&height) {
                controls.send(self.typed_size().map(resize));
                if self.sides.error.is_some() {
                    if is_entered(&height) { height } else { width }.request_focus();
                }
            }
        });
        self.sides.show_error(ui, controls);
    }

    /// The size in the two fields. If it is invalid, this sets their error message.
    fn typed_size(&mut self) -> Option<Size> {
        let side = |text: &String| u32::try_from(whole_number(text)?).ok().filter(|&side| side > 0);
        let size = side(&self.sides.text[0]).zip(side(&self.sides.text[1]));
        self.sides.error = size.is_none().then(|| phrase!("bad-size", most = u32::MAX));
        size.map(|(width, height)| Size::new(width, height))
    }

    /// The choice of edges. A bounded grid gets the typed size, or else one with room around the
    /// cells.
    fn edges(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (summary, language) = (controls.summary, controls.language);
        let (topology, live) = (summary.now.entry.topology, summary.count.and_then(|it| it.bounds));
        let side = |cells: u64| (2 * cells).max(100).next_multiple_of(10) as u32;
        // No grid could hold a world that has spread this far, so only its middle is kept.
        let around = live
            .filter(|live| live.width.max(live.height) < 1 << 20)
            .map_or(Size::square(100), |live| Size::new(side(live.width), side(live.height)));
        ui.spacing_mut().interact_size.y = 20.0;
        for edges in [Edges::Torus, Edges::Dead, Edges::Open] {
            let radio =
                ui.radio(topology.edges() == edges, tr!(language, format!("edges-{edges}")));
            if radio.on_hover_text(tr!(language, format!("edges-{edges}-tip"))).clicked() {
                let is_typed = self.sides.text.iter().any(|text| !text.trim().is_empty());
                let size = match is_typed && edges != Edges::Open {
                    true => self.typed_size(),
                    false => Some(topology.size().unwrap_or(around)),
                };
                controls.send(size.map(|size| Command::SetTopology(Topology::new(edges, size))));
            }
        }
        style::note(ui, tr!(language, format!("edges-{}-tip", topology.edges())));
    }

    fn words(&mut self, ui: &mut Ui, controls: &mut Controls) {
        ui.horizontal(|ui| {
            let input = controls.field(ui, &mut self.words, ["words", "words-hint"], 170.0);
            let button = Button::plain(tr!(controls.language, "write-words"), String::new());
            if ui.add(button).clicked() || is_entered(&input) {
                controls.send(Command::Write(self.words.clone()));
            }
        });
        style::note(ui, tr!(controls.language, "image-by-drop"));
    }

    fn soup(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let (summary, language) = (controls.summary, controls.language);
        let changed = density_slider(ui, controls, "density", summary.density);
        controls.send(changed.map(Command::SetDensity));
        if summary.shape.symmetry == Symmetry::None {
            let mut has_gradient = summary.right_density.is_some();
            if ui.checkbox(&mut has_gradient, tr!(language, "gradient")).changed() {
                controls.send(Command::SetRightDensity(has_gradient.then_some(Density::EMPTY)));
            }
            let changed = summary
                .right_density
                .and_then(|it| density_slider(ui, controls, "right-density", it));
            controls.send(changed.map(|density| Command::SetRightDensity(Some(density))));
        }
        shape(ui, controls);
        ui.horizontal(|ui| {
            let input = controls.field(ui, &mut self.seed.text, ["seed", "seed-hint"], 170.0);
            let button = controls.describe(Action::RandomFill, Variant::Raised);
            let button = Button { name: tr!(language, "sow"), ..button };
            if ui.add(button).clicked() || is_entered(&input) {
                let seed = whole_number(&self.seed.text);
                let is_sound = seed.is_some() || self.seed.text.trim().is_empty();
                controls.send(is_sound.then_some(Command::NewSoup(seed)));
                self.seed.error = (!is_sound).then(|| phrase!("bad-seed"));
                if !is_sound {
                    input.request_focus();
                }
            }
        });
        self.seed.show_error(ui, controls);
        if let Some(soup) = summary.now.start().setup.origin.soup() {
            let density = language.decimal(soup.density_text()).replace('%', "").replace(':', "–");
            let text = tr!(language, "this-soup", seed = soup.seed.to_string(), density);
            let text = RichText::new(text).small().color(style::WEAK);
            ui.add(egui::Label::new(text).selectable(true));
        }
        controls.button(ui, Action::ToggleLoop, Variant::Raised);
    }
}

/// Gives the density if it has been changed.
fn density_slider(ui: &mut Ui, controls: &Controls, id: &str, density: Density) -> Option<Density> {
    let (language, mut percent) = (controls.language, 100.0 * density.fraction());
    let row = ui.horizontal(|ui| {
        let label = ui.label(tr!(language, id));
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        let slider = egui::Slider::new(&mut percent, 0.0..=100.0)
            .suffix(" %")
            .custom_formatter(|percent, _| language.decimal((percent * 100.0).round() / 100.0))
            .custom_parser(|text| {
                text.replace(',', ".").trim_end_matches(['%', ' ']).trim().parse().ok()
            });
        ui.add(slider).labelled_by(label.id).changed()
    });
    Density::new(percent / 100.0).filter(|_| row.inner)
}

/// The choice of engine, and what computes the world just now.
fn engine(ui: &mut Ui, controls: &mut Controls) {
    let (summary, language) = (controls.summary, controls.language);
    let chosen = match summary.settings.engine {
        EngineChoice::Gpu if !summary.can_use_gpu => EngineChoice::Cpu,
        chosen => chosen,
    };
    ui.horizontal_wrapped(|ui| {
        for (name, choice) in EngineChoice::ALL {
            let [name, tip] = ["", "-tip"].map(|end| tr!(language, format!("engine-{name}{end}")));
            let button = Button::plain(name, tip).switch(chosen == choice);
            ui.add_enabled_ui(summary.can_use_gpu || choice != EngineChoice::Gpu, |ui| {
                controls.command_button(ui, button, Command::SetEngine(choice));
            });
        }
    });
    style::note(
        ui,
        match summary.engine {
            EngineFactory::Gpu(gpu) => tr!(language, "engine-is-gpu", adapter = gpu.name()),
            EngineFactory::HashLife => tr!(language, "engine-is-hashlife"),
            _ if summary.can_use_gpu => tr!(language, "engine-is-cpu"),
            _ => tr!(language, "engine-is-only-cpu"),
        },
    );
}

/// The symmetry of a random fill, and the patch that it covers.
fn shape(ui: &mut Ui, controls: &mut Controls) {
    let (shape, language) = (controls.summary.shape, controls.language);
    style::note(ui, tr!(language, "symmetry"));
    ui.horizontal_wrapped(|ui| {
        for (name, symmetry) in Symmetry::ALL {
            let [name, tip] =
                ["", "-tip"].map(|end| tr!(language, format!("symmetry-{name}{end}")));
            let button = Button::plain(name, tip).switch(shape.symmetry == symmetry);
            controls.command_button(ui, button, Command::SetShape(SoupShape { symmetry, ..shape }));
        }
    });
    style::note(ui, tr!(language, "patch"));
    let grid = controls.summary.now.entry.topology.size();
    let fits = |patch: &Size| grid.is_none_or(|it| patch.width < it.width.min(it.height));
    let mut patches = Vec::from_iter(PATCHES.map(Size::square).into_iter().filter(fits));
    patches.extend(shape.patch.filter(|own| !patches.contains(own)));
    ui.horizontal_wrapped(|ui| {
        for patch in [None].into_iter().chain(patches.into_iter().map(Some)) {
            let (name, tip) = match patch {
                Some(size) => (tr!(language, "as-is", text = size), tr!(language, "patch-tip")),
                None => (tr!(language, "patch-none"), String::new()),
            };
            let button = Button::plain(name, tip).switch(shape.patch == patch);
            controls.command_button(ui, button, Command::SetShape(SoupShape { patch, ..shape }));
        }
    });
}

fn toggles(ui: &mut Ui, controls: &mut Controls) {
    let (rule, language) = (controls.summary.now.entry.rule, controls.language);
    for (alive, id) in [(false, "birth"), (true, "survival")] {
        style::note(ui, tr!(language, id));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for neighbours in 0..=8u32 {
                let name = tr!(language, format!("{id}-with"), count = neighbours);
                let button = Button::plain(neighbours.to_string(), name.clone()).min_width(28.0);
                let button = button.switch(rule.next(alive, neighbours));
                if ui.add(button).accessible_name(name).clicked() {
                    controls.send(Command::ToggleRule { alive, neighbours });
                }
            }
        });
    }
    let description = named_rules::of(rule).map(|named| tr!(language, named.description_id()));
    // Reserve the space even for a short text, so that nothing jumps as the rule is toggled.
    ui.allocate_ui([ui.available_width(), 30.0].into(), |ui| {
        ui.set_min_height(30.0);
        style::note(ui, description.unwrap_or(tr!(language, "unnamed-rule")));
    });
}
