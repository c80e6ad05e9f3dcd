//! The translated text of the window and of the analysis commands.
//!
//! The messages are the Fluent files of `locales/`, which are compiled in. A [`Phrase`] is a
//! message's id with its arguments, and a [`Language`] turns it into text; `phrase!` makes one,
//! and `tr!` does both at once. This folder may use only `life` and `units`.

#[cfg(test)]
mod tests;

use crate::life::{Rule, Size};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::units::Bytes;

macro_rules! files {
    ($($name:literal),*) => { [files!(@ "en", $($name),*), files!(@ "fr", $($name),*)] };
    (@ $code:literal, $($name:literal),*) => {
        &[$(include_str!(concat!("../../locales/", $code, "/", $name, ".ftl"))),*]
    };
}

/// In the order of [`Language::ALL`].
const FILES: [&[&str]; 2] = files!(
    "window",
    "messages",
    "rules",
    "film",
    "gallery",
    "classroom",
    "analysis",
    "doctor",
    "experiments"
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

/// Something to say, in whichever language is chosen by the time that it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub id: String,
    pub arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A number, which is shown with thousands separators and can select a plural.
    Count(u128),
    Memory(Bytes),
    Text(String),
    /// A text for each language.
    Translated([String; 2]),
    Phrase(Phrase),
}

/// A [`Phrase`], from an id and `name = value` pairs. As in a struct, `name` alone is `name = name`.
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::locale::Phrase {
            id: $id.into(),
            arguments: vec![
                $((stringify!($name), $crate::locale::phrase!(@value $name $($value)?).into())),*
            ],
        }
    };
}

/// The text of a phrase in a language.
macro_rules! tr {
    ($language:expr, $($phrase:tt)*) => { $language.say(&$crate::locale::phrase!($($phrase)*)) };
}

pub(crate) use {phrase, tr};

impl Language {
    pub const ALL: [(&str, Self); 2] = [("en", Self::English), ("fr", Self::French)];

    /// The first of the user's preferred languages that Lifescope speaks.
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag)).unwrap_or_default()
    }

    /// From a tag such as `fr`, `fr-CA` or `fr_FR.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(code)).map(|known| known.1)
    }

    pub fn code(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn knows(self, id: &str) -> bool {
        self.bundle().has_message(id)
    }

    pub fn say(self, phrase: &Phrase) -> String {
        let bundle = self.bundle();
        let pattern = bundle.get_message(&phrase.id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "{self:?} has no text for {}", phrase.id);
        let Some(pattern) = pattern else { return phrase.id.clone() };
        let arguments = phrase.arguments.iter().map(|(name, argument)| {
            let value = match argument {
                // Fluent's numbers are floats.
                Argument::Count(count @ ..0x20_0000_0000_0000) => FluentValue::from(*count as u64),
                Argument::Count(count) => self.count(*count).into(),
                Argument::Memory(bytes) => self.memory(*bytes).into(),
                Argument::Text(text) => text.as_str().into(),
                Argument::Translated(texts) => texts[self as usize].as_str().into(),
                Argument::Phrase(phrase) => self.say(phrase).into(),
            };
            (*name, value)
        });
        let mut errors = Vec::new();
        let arguments = FluentArgs::from_iter(arguments);
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{} in {self:?}: {errors:?}", phrase.id);
        match self {
            Self::English => text.into_owned(),
            Self::French => glue_punctuation(&text),
        }
    }

    /// Formats a whole number with this language's thousands separator.
    pub fn count(self, number: impl Into<u128>) -> String {
        let grouped = crate::units::grouped(number);
        match self {
            Self::English => grouped,
            Self::French => grouped.replace(',', "\u{a0}"),
        }
    }

    /// The same up to a million million. Beyond, it has three digits and a power of ten: 1.25 × 10¹⁵.
    pub fn short_count(self, number: impl Into<u128>) -> String {
        let number = number.into();
        let scientific = format!("{number:.2e}");
        match scientific.split_once('e').filter(|_| number >= 1_000_000_000_000) {
            Some((digits, power)) => {
                let raised = power
                    .bytes()
                    .filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth((digit - b'0').into()));
                let is_round = number.is_multiple_of(10u128.pow(number.ilog10()));
                let digits = if is_round { &digits[..1] } else { digits };
                format!("{}\u{a0}×\u{a0}10{}", self.decimal(digits), String::from_iter(raised))
            }
            None => self.count(number),
        }
    }

    /// Formats a number with this language's decimal mark.
    pub fn decimal(self, number: impl ToString) -> String {
        match self {
            Self::English => number.to_string(),
            Self::French => number.to_string().replace('.', ","),
        }
    }

    /// Formats a large number with three digits and a metric prefix, such as 28.5 G.
    pub fn scaled(self, number: f64) -> String {
        if number >= 1e15 {
            return self.short_count(number as u128);
        }
        let thousands = ((number / 999.5).log(1000.0).ceil().max(0.0) as usize).min(4);
        let value = number / 1000f64.powi(thousands as i32);
        let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
        let prefix = ["", "\u{a0}k", "\u{a0}M", "\u{a0}G", "\u{a0}T"][thousands];
        self.decimal(format!("{value:.decimals$}{prefix}"))
    }

    fn memory(self, bytes: Bytes) -> String {
        match self {
            Self::English => bytes.to_string(),
            Self::French => self.decimal(bytes).replace("iB", "io").replace("bytes", "octets"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let locale: Option<unic_langid::LanguageIdentifier> = self.code().parse().ok();
            let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(locale));
            // The fonts have no glyphs for the marks that isolate right-to-left text.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(match self {
                Self::English => |value, _| Self::English.format_count(value),
                Self::French => |value, _| Self::French.format_count(value),
            }));
            _ = bundle.add_function("COMMAND_KEY", |_, _| command_key().into());
            for text in FILES[self as usize] {
                let resource = FluentResource::try_new((*text).to_owned());
                bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            }
            bundle
        })
    }

    fn format_count(self, value: &FluentValue) -> Option<String> {
        let FluentValue::Number(number) = value else { return None };
        Some(self.count(number.value as u64))
    }
}

static HAS_CMD_KEY: AtomicBool = AtomicBool::new(cfg!(target_os = "macos"));

/// The name of the key that shortcuts are typed with.
pub fn command_key() -> &'static str {
    if HAS_CMD_KEY.load(Relaxed) { "Cmd" } else { "Ctrl" }
}

/// A page learns only at its start whether it runs on one of Apple's systems.
#[cfg(target_family = "wasm")]
pub fn set_command_key(is_cmd: bool) {
    HAS_CMD_KEY.store(is_cmd, Relaxed);
}

/// French sets a space before some marks, and a line must not break there.
fn glue_punctuation(text: &str) -> String {
    [" :", " ;", " !", " ?", " %", " »", "« "]
        .iter()
        .fold(text.to_owned(), |text, spaced| text.replace(spaced, &spaced.replace(' ', "\u{a0}")))
}

macro_rules! arguments {
    ($($from:ty => |$value:ident| $argument:expr;)*) => {$(
        impl From<$from> for Argument {
            fn from($value: $from) -> Self {
                $argument
            }
        }
    )*};
}

arguments! {
    u128 => |count| Self::Count(count);
    u64 => |count| Self::Count(count.into());
    u32 => |count| Self::Count(count.into());
    usize => |count| Self::Count(count as u128);
    Bytes => |bytes| Self::Memory(bytes);
    String => |text| Self::Text(text);
    &str => |text| Self::Text(text.to_owned());
    Phrase => |phrase| Self::Phrase(phrase);
    Rule => |rule| Self::Text(rule.to_string());
    Size => |size| Self::Text(format!("{}×{}", size.width, size.height));
    &Path => |path| Self::Text(path.display().to_string());
}
