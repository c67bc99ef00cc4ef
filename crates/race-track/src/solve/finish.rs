//! Where a search may stop, because the rest of the way is known from there.

/// Cells of one tile, from which a track that faces along `axis` wastes `rest` more.
pub(super) struct Target {
    pub index: usize,
    pub axis: usize,
    pub cells: u64,
    pub rest: usize,
}

pub(super) struct Finish {
    /// Sorted by tile.
    targets: Vec<Target>,
    has_target: Vec<bool>,
    least_rest: usize,
    /// The least waste of a whole track so far.
    pub best: Option<usize>,
}

impl Finish {
    pub(super) fn new(mut targets: Vec<Target>, tiles: usize) -> Self {
        targets.sort_unstable_by_key(|target| target.index);
        let mut has_target = vec![false; tiles];
        for target in &targets {
            has_target[target.index] = true;
        }
        let least_rest = targets.iter().map(|target| target.rest).min().unwrap_or(0);
        Self { targets, has_target, least_rest, best: None }
    }

    /// Whether a track that has wasted this much may still be the best.
    #[inline]
    pub(super) fn is_open_to(&self, waste: usize) -> bool {
        self.best.is_none_or(|best| waste + self.least_rest < best)
    }

    /// Notes that tracks have come to these cells.
    #[inline]
    pub(super) fn arrive(&mut self, index: usize, axis: usize, cells: u64, waste: usize) {
        if self.has_target[index] {
            self.join(index, axis, cells, waste);
        }
    }

    #[cold]
    fn join(&mut self, index: usize, axis: usize, cells: u64, waste: usize) {
        let first = self.targets.partition_point(|target| target.index < index);
        let in_tile = self.targets[first..].iter().take_while(|target| target.index == index);
        let met = in_tile.filter(|target| target.axis == axis && target.cells & cells != 0);
        self.best = met.map(|target| waste + target.rest).chain(self.best).min();
    }
}
