//! The inputs of one turn, which a save replays.

use std::sync::Arc;

use crate::engine::input::Input;

/// A persistent list, so that copies of a game share it: one turn may ask without end.
#[derive(Clone, Default)]
pub(super) struct Inputs(Option<Arc<(Inputs, Input)>>);

impl Inputs {
    pub(super) fn push(&mut self, input: Input) {
        *self = Inputs(Some(Arc::new((std::mem::take(self), input))));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn to_vec(&self) -> Vec<Input> {
        let links = std::iter::successors(self.0.as_deref(), |(earlier, _)| earlier.0.as_deref());
        let mut inputs: Vec<_> = links.map(|(_, input)| input.clone()).collect();
        inputs.reverse();
        inputs
    }
}

impl Drop for Inputs {
    /// A long chain would otherwise be dropped by deep recursion.
    fn drop(&mut self) {
        while let Some((mut earlier, _)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
