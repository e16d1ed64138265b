//! Adjacency lists.

/// One list of numbers for each index, stored end to end.
#[derive(Default)]
pub struct Lists {
    items: Vec<u32>,
    /// Where each begins, and where the last ends.
    bounds: Vec<u32>,
}

impl Lists {
    /// From pairs of an index and an item, whose order is kept.
    pub fn new(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Lists {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(index, _)| bounds[index as usize + 2] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut items = vec![0; bounds[count + 1] as usize];
        for (index, item) in pairs {
            items[bounds[index as usize + 1] as usize] = item;
            bounds[index as usize + 1] += 1;
        }
        bounds.pop();
        Lists { items, bounds }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u32] {
        &self.items[self.bounds[index as usize] as usize..self.bounds[index as usize + 1] as usize]
    }
}
