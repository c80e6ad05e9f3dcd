//! The queue of readbacks from the device: cells to copy, save or study, and screenshots.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::recovery;
use crate::life::{Cell, Rect, Transform};
use crate::store::SavedWorld;
use crate::units::Bytes;
use crate::viewer::IS_IN_BROWSER;
use crate::viewer::player::{CellQuery, Player, WorldReadback};

/// The most cells for the clipboard, the pattern in hand or a turned selection. These are
/// processed on the UI thread, where more would stall a frame.
pub(super) const MAX_HANDLED_CELLS: u64 = 2_000_000;
const MAX_HANDLED: Bytes = Bytes(64 << 20);
/// The most memory for cells that are saved to a file. A page has no thread to write it on.
pub(super) const MAX_SAVED: Bytes = Bytes(if IS_IN_BROWSER { 16 << 20 } else { 4 << 30 });

/// What a readback is for.
#[derive(PartialEq)]
pub(super) enum ReadbackRequest {
    CopySelection {
        cuts: bool,
    },
    TransformSelection(Transform),
    CopyAll,
    Metapixels,
    /// The cells that a new scene of the composition starts from.
    Keyframe,
    Save(PathBuf),
    Screenshot,
    Link,
    Autosave,
    Backup,
    /// The selection or the whole world, for a question of the classroom.
    Classroom,
    /// The cells around the pointer, to name the object there.
    UnderPointer(Rect),
    /// The cells that a twin starts from, and the one that it toggles.
    Twin(Cell),
    Census,
}

/// The requests in order. The first is the one that the player is working on.
#[derive(Default)]
pub(super) struct Readbacks(VecDeque<ReadbackRequest>);

impl ReadbackRequest {
    /// Whether the user waits for it. The others go on in the background.
    pub fn is_awaited(&self) -> bool {
        !matches!(self, Self::Autosave | Self::Backup | Self::UnderPointer(_))
    }

    /// `None` if there is nothing to read: no selection, or no frame yet.
    fn readback(&self, player: &Player, selection: Option<Rect>) -> Option<WorldReadback> {
        let (rect, limit, holds_world) = match self {
            // An edit follows, which must find the very cells that were read.
            Self::CopySelection { .. } | Self::TransformSelection(_) => {
                (Some(selection?), MAX_HANDLED, true)
            }
            Self::Classroom => (selection, MAX_HANDLED, false),
            Self::UnderPointer(rect) => (Some(*rect), MAX_HANDLED, false),
            Self::CopyAll | Self::Metapixels | Self::Keyframe | Self::Census => {
                (None, MAX_HANDLED, false)
            }
            Self::Save(_) => (None, MAX_SAVED, false),
            Self::Autosave | Self::Link => (None, SavedWorld::MAX_BYTES, false),
            Self::Backup | Self::Twin(_) => (None, recovery::MAX_BYTES, false),
            Self::Screenshot => {
                return Some(WorldReadback::picture(player.export_view()?));
            }
        };
        Some(WorldReadback::Waiting(CellQuery { rect, limit, holds_world }))
    }
}

impl Readbacks {
    pub fn push(&mut self, request: ReadbackRequest) {
        self.0.push_back(request);
    }

    /// Gives the player the first request, unless it has that already.
    pub fn start_next(&mut self, player: &mut Player, selection: Option<Rect>) {
        if let (Some(request), None) = (self.0.front(), &player.readback) {
            player.readback = request.readback(player, selection);
            self.0.pop_front_if(|_| player.readback.is_none());
        }
    }

    /// Takes off the request that the player has just answered.
    pub fn finish_first(&mut self) -> Option<ReadbackRequest> {
        self.0.pop_front()
    }

    pub fn cancel(&mut self, player: &mut Player) {
        self.0.clear();
        player.readback = None;
    }

    pub fn iter(&self) -> impl Iterator<Item = &ReadbackRequest> {
        self.0.iter()
    }

    pub fn contains(&self, request: &ReadbackRequest) -> bool {
        self.0.contains(request)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
