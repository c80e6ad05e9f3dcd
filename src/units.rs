//! Numbers as people read and write them.

use std::fmt;

use thousands::Separable;

/// An amount of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// An amount that is over `limit`, rounded up so that the two are not shown as the same figure.
    pub fn shown_above(self, limit: Self) -> Self {
        let hundredth = (1024u64.pow(limit.0.max(1).ilog(1024)) / 100).max(1);
        self.max(Self(limit.0.saturating_add(hundredth + hundredth / 8)))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog(1024);
        let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
        let amount = self.0 as f64 / 1024f64.powi(power as i32);
        write!(f, "{} {unit}", (amount * 100.0).round() / 100.0)
    }
}

/// A whole number with its thousands set apart.
pub fn grouped(number: impl Into<u128>) -> String {
    number.into().separate_with_commas()
}

/// `1000000`, `1_000_000` or `1e6`.
pub fn parse_whole(text: &str) -> Option<u64> {
    let digits = text.trim().replace('_', "").to_lowercase();
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((&digits, "0"));
    let (units, decimals) =
        mantissa.split_once('.').filter(|_| digits.contains('e')).unwrap_or((mantissa, ""));
    let decimals = if units.is_empty() { decimals } else { decimals.trim_end_matches('0') };
    let power = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
    let digits = format!("{units}{decimals}")
        .parse::<i128>()
        .ok()
        .filter(|_| !decimals.starts_with(['+', '-']))?;
    u64::try_from(digits).ok()?.checked_mul(10u64.checked_pow(power)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_take_the_largest_unit_that_fits() {
        let shown = [0, 1023, 1536, 1 << 30, u64::MAX].map(|bytes| Bytes(bytes).to_string());
        assert_eq!(shown, ["0 bytes", "1023 bytes", "1.5 KiB", "1 GiB", "16 EiB"]);
    }
}
