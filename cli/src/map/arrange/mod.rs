//! Gives each spot a cell of a grid: by the [`compass`] if the story has one, else as a [`tree`].

mod compass;
mod improve;
mod strain;
mod tree;

use std::collections::BTreeSet;

use koine_core::map::Map;

use super::geometry::{Point, bounds, point};
use super::passage::Passage;

/// Shelves are as wide as the widest region, but at least so many columns.
const SHELF_COLUMNS: i32 = 6;

/// Spots that passages hold together, with their cells.
type Region = Vec<(usize, Point)>;

/// By spot: its column and row, neither below 0.
pub fn arrange(map: &Map, passages: &[Passage<'_>]) -> Vec<Point> {
    let by_compass = map.ways.iter().any(|way| way.means.bearing().is_some());
    let mut regions =
        if by_compass { compass::regions(map, passages) } else { tree::regions(map, passages) };
    regions.iter_mut().for_each(close_gaps);
    let rank = |region: &Region| {
        let has_start = region.iter().any(|(spot, _)| *spot == map.start);
        (!has_start, usize::MAX - region.len(), region.iter().map(|(spot, _)| *spot).min())
    };
    regions.sort_by_cached_key(rank);
    shelve(&regions, map.spots.len())
}

/// Takes out the empty columns and rows, and so moves the region's first corner to the origin.
fn close_gaps(region: &mut Region) {
    let used = |part: fn(&Point) -> i32| {
        Vec::from_iter(BTreeSet::from_iter(region.iter().map(|(_, cell)| part(cell))))
    };
    let (columns, rows) = (used(|cell| cell.x), used(|cell| cell.y));
    let rank = |used: &[i32], own| used.partition_point(|&it| it < own) as i32;
    region
        .iter_mut()
        .for_each(|(_, cell)| *cell = point(rank(&columns, cell.x), rank(&rows, cell.y)));
}

/// Stands the regions side by side, in rows.
fn shelve(regions: &[Region], spots: usize) -> Vec<Point> {
    let size = |region: &Region| bounds(region.iter().map(|(_, cell)| *cell)).1 + point(1, 1);
    let sizes = Vec::from_iter(regions.iter().map(size));
    let columns = sizes.iter().map(|size| size.x).fold(SHELF_COLUMNS, i32::max);
    let mut cells = vec![Point::default(); spots];
    let (mut corner, mut bottom) = (Point::default(), 0);
    for (region, size) in regions.iter().zip(sizes) {
        if corner.x + size.x > columns {
            corner = point(0, bottom);
        }
        region.iter().for_each(|&(spot, cell)| cells[spot] = corner + cell);
        (corner.x, bottom) = (corner.x + size.x, bottom.max(corner.y + size.y));
    }
    cells
}
