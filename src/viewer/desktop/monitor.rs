//! Finds the monitor that the user means.

use super::WindowError;

/// The index of a monitor, given by its number from 1 or by a part of its name.
pub fn choose(wanted: &str, names: &[String]) -> Result<usize, WindowError> {
    let by_name = |matches: &dyn Fn(&str, &str) -> bool| {
        names.iter().position(|name| matches(&name.to_lowercase(), &wanted.to_lowercase()))
    };
    let found = match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&index| index < names.len()),
        Err(_) => by_name(&|name, wanted| name == wanted)
            .or_else(|| by_name(&|name, wanted| name.contains(wanted))),
    };
    found.ok_or_else(|| {
        let known: Vec<_> =
            (1..).zip(names).map(|(number, name)| format!("{number} ({name})")).collect();
        WindowError::NoSuchMonitor { wanted: wanted.to_owned(), known: known.join(", ") }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn monitors_go_by_number_or_name() {
        let names = ["eDP-1", "DP-1", "HDMI-1"].map(str::to_owned);
        assert_eq!(["1", "dp-1", "hdmi"].map(|wanted| choose(wanted, &names).unwrap()), [0, 1, 2]);
        for wanted in ["0", "4", "VGA"] {
            assert!(choose(wanted, &names).unwrap_err().to_string().contains("3 (HDMI-1)"));
        }
    }
}
