//! Writes a report as one Markdown page, for a bug report or a table of speeds.

use super::Report;
use super::speeds::SCREEN;
use crate::locale::{Language, tr};

impl Report {
    pub fn to_markdown(&self, language: Language) -> String {
        let say = |id: &str| tr!(language, format!("report-{id}"));
        let table = |title: &str, headings: &[&str], rows: Vec<Vec<String>>| {
            let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
            let headings = Vec::from_iter(headings.iter().map(|id| say(id)));
            let rule = "|---".repeat(headings.len()) + "|\n";
            let body = rows.iter().map(|row| line(row.iter().map(|cell| escaped(cell)).collect()));
            let text = format!("\n## {}\n\n{}{rule}", say(title), line(headings));
            if rows.is_empty() { String::new() } else { text + &String::from_iter(body) }
        };
        let chosen = self.adapter.as_ref().zip(self.backend);
        let facts = [
            ("system", self.system.clone()),
            ("adapter", chosen.map_or(say("none"), |(name, backend)| format!("{name}, {backend}"))),
            ("kernel", self.kernel.map_or(say("none"), str::to_owned)),
            ("cpu", self.cpu.clone()),
        ];
        let fact = |(id, value): (&str, String)| {
            tr!(language, "report-fact", name = say(id), value = escaped(&value)) + "\n"
        };
        let adapters = self.adapters.iter().map(|it| {
            let kind = say(&format!("kind-{}", it.kind));
            vec![it.name.clone(), it.backend.to_owned(), kind, it.driver.clone()]
        });
        let checks = self.checks.iter().map(|check| {
            let failed = |cause: &String| tr!(language, "report-failed", cause = cause.as_str());
            vec![language.say(&check.name), check.failure.as_ref().map_or(say("passed"), failed)]
        });
        let speeds = self.speeds.iter().map(|speed| {
            let frames = speed.frames_per_second.map(|rate| language.decimal(format!("{rate:.1}")));
            vec![
                tr!(language, format!("engine-{}", speed.engine)),
                tr!(language, "as-is", text = speed.size),
                language.scaled(speed.cell_updates_per_second),
                frames.unwrap_or_default(),
            ]
        });
        let kernels = self.kernels.iter().map(|kernel| {
            vec![kernel.name.to_owned(), language.scaled(kernel.cell_updates_per_second)]
        });
        [
            format!("# Lifescope {}\n\n", env!("CARGO_PKG_VERSION")),
            String::from_iter(facts.map(fact)),
            table("adapters", &["name", "backend", "kind", "driver"], adapters.collect()),
            table("checks", &["check", "result"], checks.collect()),
            table("speeds", &["engine", "soup", "updates", "frames"], speeds.collect()),
            format!("\n{}\n", tr!(language, "report-method", screen = SCREEN)),
            table("kernels", &["kernel", "updates"], kernels.collect()),
        ]
        .concat()
    }
}

/// A driver's words stay text, and stay in their cell.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '|' | '*' | '_' | '`' | '<' | '[' => format!("\\{c}"),
        c if c.is_control() => " ".to_owned(),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::super::Check;
    use super::*;
    use crate::locale::phrase;

    #[test]
    fn a_failure_stays_in_its_cell() {
        let mut report = Report::new("Plan 9".into(), None);
        let failure = Some("a | b\n<c>".to_owned());
        report.checks.push(Check { name: phrase!("check-cpu"), failure });
        let page = report.to_markdown(Language::English);
        assert!(page.contains("| the CPU engine | FAILED: a \\| b \\<c> |\n"), "{page}");
        assert!(report.to_markdown(Language::French).contains("| le moteur CPU | ÉCHEC"));
    }
}
