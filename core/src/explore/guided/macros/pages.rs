//! Looking through the pages that a book has for one place, as part of one macro step.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Spot, Successors, Walk};

/// How many pages of one place are looked through.
const MOST_PAGES: usize = 200;

impl<S: Successors> Walk<'_, '_, S> {
    /// Tries the inputs that need no plan. In a book, those of each page that is reached with nothing changed.
    pub(super) fn browse(&mut self, spot: &Spot) {
        let guide = self.walker.guide;
        let identity = |it: &Spot| guide.identity(&it.position, it.situation);
        let (mut pages, mut known) = (VecDeque::new(), FxHashSet::default());
        let mut page: Option<Spot> = None;
        loop {
            let from = page.as_ref().unwrap_or(spot);
            for input in guide.open_inputs(&from.position) {
                let Some((next, _)) = self.walker.step(from, input) else { continue };
                let has_stayed = guide.extension().is_some()
                    && from.is_at_prompt()
                    && next.is_at_prompt()
                    && next.here() == spot.here();
                let is_changed = next.situation != spot.situation;
                if !has_stayed || (is_changed && self.macros.done.insert(next.situation)) {
                    self.arrive(from, next, true);
                } else if !is_changed
                    && known.len() < MOST_PAGES
                    && identity(&next) != identity(spot)
                    && known.insert(identity(&next))
                {
                    pages.push_back(next);
                } else {
                    self.walker.discard(next);
                }
            }
            page = pages.pop_front();
            if page.is_none() {
                return;
            }
        }
    }
}
