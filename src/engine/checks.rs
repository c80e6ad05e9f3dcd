//! A check of the whole world's change map, whose format is in `gpu/stamps.rs`.

#[cfg(feature = "gpu")]
use crate::gpu::Stamp;

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "only the picture has checks"))]
pub struct BlockCheck {
    /// The generations since the map began.
    pub elapsed: u64,
    pub cause: Cause,
}

/// What has changed the cells since the check before.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "only the picture has checks"))]
pub enum Cause {
    Steps,
    /// An edit or a jump, which leaves no trail.
    Other,
    /// The two cannot be compared, so nothing is stamped.
    Unknown,
}

#[cfg(feature = "gpu")]
impl BlockCheck {
    /// For the blocks that have changed.
    pub fn stamp(self) -> Stamp {
        match self.cause {
            Cause::Steps => Stamp::after(self.elapsed),
            Cause::Other => Stamp::after(self.elapsed).guessed(),
            Cause::Unknown => Stamp::NONE,
        }
    }
}
