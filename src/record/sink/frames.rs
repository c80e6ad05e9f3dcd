//! The workers' end of the sink's queue, which gives finished pictures.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use image::DynamicImage;

use super::State;
use super::spool::Spool;
use crate::gpu::Gpu;
use crate::record::{PendingFrame, RecordError};

/// It ends with the film, or at a failure, which it notes in the state. Its clones share the frames.
#[derive(Clone)]
pub(super) struct Frames {
    pending: Arc<Mutex<Receiver<PendingFrame>>>,
    gpu: Gpu,
    state: Arc<State>,
    reversal: Option<Arc<Mutex<Reversal>>>,
}

struct Reversal {
    spool: Spool,
    folder: PathBuf,
    /// The indices of the frames that are still to be given.
    left: Range<u32>,
}

impl Frames {
    pub fn new(pending: Receiver<PendingFrame>, gpu: &Gpu, state: Arc<State>) -> Self {
        Self { pending: Arc::new(Mutex::new(pending)), gpu: gpu.clone(), state, reversal: None }
    }

    /// Has it wait for as many frames as there are `indices`, and give them those in reverse. Until then
    /// they are kept in `folder`.
    pub fn reverse(&mut self, folder: &Path, indices: Range<u32>) -> Result<(), RecordError> {
        let spool = Spool::in_folder(folder).map_err(RecordError::writing(folder))?;
        let reversal = Reversal { spool, folder: folder.to_owned(), left: indices };
        self.reversal = Some(Arc::new(Mutex::new(reversal)));
        Ok(())
    }

    fn receive(&self) -> Option<(u32, DynamicImage)> {
        let frame = self.pending.lock().ok()?.recv().ok()?;
        let finished = frame.finish(&self.gpu).map_err(|error| self.state.fail(error.into()));
        Some((frame.index, finished.ok()?))
    }

    fn last_of_all(
        &self,
        Reversal { spool, left, .. }: &mut Reversal,
    ) -> io::Result<Option<(u32, DynamicImage)>> {
        while let Some((_, image)) = self.receive() {
            spool.push(&image)?;
        }
        // If the film was cut short, what should come first is missing.
        if spool.len() as usize != left.len() {
            return Ok(None);
        }
        Ok(left.next().zip(spool.pop()?))
    }
}

impl Iterator for Frames {
    type Item = (u32, DynamicImage);

    fn next(&mut self) -> Option<Self::Item> {
        let Some(reversal) = &self.reversal else { return self.receive() };
        let reversal = &mut *reversal.lock().ok()?;
        let frame =
            self.last_of_all(reversal).map_err(RecordError::writing(&reversal.folder.clone()));
        frame.map_err(|error| self.state.fail(error)).ok()?
    }
}
