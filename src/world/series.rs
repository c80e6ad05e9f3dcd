//! A count over the generations, for a graph.

use std::ops::Deref;

/// Beyond so many, the samples are thinned out.
const MAX_SAMPLES: usize = 2000;

/// Generations and their counts, in order.
#[derive(Default)]
pub struct Series(Vec<(u64, u128)>);

impl Series {
    pub fn note(&mut self, sample: (u64, u128)) {
        match self.0.binary_search_by_key(&sample.0, |known| known.0) {
            Ok(index) => self.0[index] = sample,
            Err(index) => self.0.insert(index, sample),
        }
        if self.0.len() > MAX_SAMPLES {
            // The newer half keeps its detail.
            let mut index = 0;
            self.0.retain(|_| {
                index += 1;
                index % 2 == 1 || index > MAX_SAMPLES / 2
            });
        }
    }

    pub fn forget_after(&mut self, generation: u64) {
        self.0.truncate(self.0.partition_point(|sample| sample.0 <= generation));
    }
}

impl Deref for Series {
    type Target = [(u64, u128)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
