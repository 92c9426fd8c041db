//! Polygons, and their decomposition into convex pieces by a scanline.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Weak};

use glam::Vec2;
use smallvec::SmallVec;

use crate::math::point::{Point, point};
use crate::math::rect::Rect;

/// A closed outline in either winding. It may be concave, and may cross itself, in which case all
/// that it winds around is inside. A clone is cheap.
#[derive(Clone)]
pub struct Polygon(Arc<PolygonData>);

/// The outline and everything computed from it, which clones share.
struct PolygonData {
    points: Vec<Vec2>,
    /// The convex pieces, each clockwise. There are none if the polygon has no area or a point is not finite.
    pieces: Vec<Vec<Point>>,
    bounds: Option<Rect>,
    /// The number of corners and self-intersections, which measures the cost of decomposition.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only files limit it"))]
    slice_count: usize,
}

/// The polygons that this thread has built and that may still exist, by a hash of their points. Decomposition is slow,
/// and a level or a spawner often asks for one outline many times.
#[derive(Default)]
struct Built {
    by_hash: HashMap<u64, Weak<PolygonData>>,
    /// The size at which the entries of dropped polygons are next removed.
    prune_at: usize,
}

thread_local!(static BUILT: RefCell<Built> = RefCell::default());

fn bits(point: &Vec2) -> u64 {
    u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits())
}

fn hash(points: &[Vec2]) -> u64 {
    let mix = |hash: u64, point| (hash ^ bits(point)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    points.iter().fold(1, |hash, point| mix(hash, point).rotate_left(29))
}

impl Polygon {
    /// The polygon through `points`, which are relative to the shape's origin.
    pub fn new(points: impl IntoIterator<Item = impl Borrow<Vec2>>) -> Self {
        let points: SmallVec<[Vec2; 32]> = points.into_iter().map(|it| *it.borrow()).collect();
        Self::existing(&points).unwrap_or_else(|| Self::build(points.into_vec()))
    }

    /// Returns a polygon with exactly these points, if this thread has built one that still exists.
    fn existing(points: &[Vec2]) -> Option<Self> {
        let data = BUILT.try_with(|built| built.borrow().by_hash.get(&hash(points))?.upgrade());
        data.ok()?.filter(|data| data.points.iter().map(bits).eq(points.iter().map(bits))).map(Self)
    }

    fn build(points: Vec<Vec2>) -> Self {
        let is_finite = points.iter().all(|point| point.is_finite());
        let (pieces, slice_count) =
            if is_finite { decompose(&points) } else { (Vec::new(), points.len()) };
        let bounds = Rect::around(pieces.iter().flatten().map(|corner| corner.to_vec2()));
        let data = Arc::new(PolygonData { points, pieces, bounds, slice_count });
        // The table is gone while its thread exits.
        _ = BUILT.try_with(|built| {
            let Built { by_hash, prune_at } = &mut *built.borrow_mut();
            if by_hash.len() >= *prune_at {
                by_hash.retain(|_, polygon| polygon.strong_count() > 0);
                *prune_at = by_hash.len() * 2 + 16;
            }
            by_hash.insert(hash(&data.points), Arc::downgrade(&data));
        });
        Self(data)
    }

    /// The points that it was made from.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// Convex outlines, each clockwise, that cover the polygon exactly once. A renderer can fill
    /// each as a fan of triangles.
    pub fn convex_pieces(&self) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
        self.0.pieces.iter().map(|piece| piece.iter().map(|corner| corner.to_vec2()))
    }

    pub(super) fn pieces(&self) -> &[Vec<Point>] {
        &self.0.pieces
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.0.bounds
    }
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.points() == other.points()
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}

/// An edge of the outline that is not horizontal. `top` has the smaller y.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    top: Point,
    bottom: Point,
    /// This is 1 if the outline runs down the edge, and -1 if it runs up.
    winding: i32,
}

impl Edge {
    /// Returns the point of the edge at height `y`. Both ends are exact, so that adjacent edges agree on their corner.
    fn at(&self, y: f64) -> Point {
        let t = (y - self.top.y) / (self.bottom.y - self.top.y);
        let x = self.top.x + (self.bottom.x - self.top.x) * t;
        point(if y == self.bottom.y { self.bottom.x } else { x }, y)
    }

    fn direction(&self) -> Point {
        self.bottom - self.top
    }

    /// Returns the height at which the two edges cross, if they do.
    fn crossing(&self, other: &Self) -> Option<f64> {
        let (top, bottom) = (self.top.y.max(other.top.y), self.bottom.y.min(other.bottom.y));
        if top >= bottom {
            return None;
        }
        let [above, below] = [top, bottom].map(|y| self.at(y).x - other.at(y).x);
        (above * below < 0.0).then(|| top + (bottom - top) * above / (above - below))
    }
}

/// The left or right boundary of a convex piece that the scanline has not closed yet.
struct Chain {
    /// The corners so far, from the top down.
    corners: Vec<Point>,
    /// The edge that the boundary is following now.
    edge: Edge,
}

impl Chain {
    fn new(edge: Edge, y: f64) -> Self {
        Self { corners: vec![edge.at(y)], edge }
    }

    /// Returns whether `next` continues this chain at height `y` without a gap or a concave corner. `outward` is -1 for
    /// a left chain and 1 for a right one.
    fn stays_convex_with(&self, next: &Edge, y: f64, outward: f64) -> bool {
        let bend = self.edge.direction().cross(next.direction());
        self.edge.at(y) == next.at(y) && bend * outward >= 0.0
    }

    /// Switches to the edge `next` at height `y`, adding a corner unless the two edges are collinear.
    fn continue_along(&mut self, next: Edge, y: f64) {
        if self.edge.direction().cross(next.direction()) != 0.0 {
            self.corners.push(next.at(y));
        }
        self.edge = next;
    }
}

/// Returns the edges of the closed outline, without the horizontal ones.
fn edges(points: &[Vec2]) -> Vec<Edge> {
    (points.iter().zip(points.iter().cycle().skip(1)))
        .filter(|(from, to)| from.y != to.y)
        .map(|(&from, &to)| {
            if from.y < to.y {
                Edge { top: from.into(), bottom: to.into(), winding: 1 }
            } else {
                Edge { top: to.into(), bottom: from.into(), winding: -1 }
            }
        })
        .collect()
}

/// Yields the height of each self-intersection, by testing every pair of edges.
fn crossings(edges: &[Edge]) -> impl Iterator<Item = f64> {
    let with_earlier = |(index, edge): (usize, &Edge)| {
        let edge = *edge;
        edges[..index].iter().filter_map(move |other| edge.crossing(other))
    };
    edges.iter().enumerate().flat_map(with_earlier)
}

/// Splits an outline into convex pieces by trapezoidal decomposition.
///
/// The outline is sliced at the height of every corner and self-intersection, which leaves only trapezoids between
/// neighbouring heights. Each trapezoid is merged into the piece above it if the result stays convex. Unlike ear
/// clipping, this accepts either winding, repeated points and self-intersection.
///
/// Returns the pieces, and the number of corners and self-intersections.
fn decompose(points: &[Vec2]) -> (Vec<Vec<Point>>, usize) {
    let edges = edges(points);
    let mut heights: Vec<f64> =
        points.iter().map(|point| point.y.into()).chain(crossings(&edges)).collect();
    let slice_count = heights.len();
    heights.sort_by(f64::total_cmp);
    heights.dedup();

    let mut pieces = Vec::new();
    let mut open_pieces: Vec<[Chain; 2]> = Vec::new();
    for (index, &y) in heights.iter().enumerate() {
        let spans = heights.get(index + 1).map(|&below| filled_spans(&edges, y, below));
        let mut still_open = Vec::new();
        for [left, right] in spans.unwrap_or_default() {
            let above = open_pieces.iter().position(|[l, r]| {
                let is_pinched = left.at(y) == right.at(y);
                !is_pinched
                    && l.stays_convex_with(&left, y, -1.0)
                    && r.stays_convex_with(&right, y, 1.0)
            });
            let mut chains = match above {
                Some(above) => open_pieces.remove(above),
                None => [Chain::new(left, y), Chain::new(right, y)],
            };
            chains[0].continue_along(left, y);
            chains[1].continue_along(right, y);
            still_open.push(chains);
        }
        // The pieces that no trapezoid continued end at this height.
        pieces.extend(open_pieces.into_iter().filter_map(|chains| close_piece(chains, y)));
        open_pieces = still_open;
    }
    (pieces, slice_count)
}

/// Returns the left and right edge of each trapezoid between two neighbouring heights, by the non-zero winding rule.
fn filled_spans(edges: &[Edge], top: f64, bottom: f64) -> Vec<[Edge; 2]> {
    let middle = |edge: &Edge| edge.at((top + bottom) / 2.0).x;
    let mut active: Vec<&Edge> =
        edges.iter().filter(|edge| edge.top.y <= top && bottom <= edge.bottom.y).collect();
    active.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
    let mut spans = Vec::new();
    let mut left = None;
    let mut winding = 0;
    for &edge in active {
        let start = *left.get_or_insert(edge);
        winding += edge.winding;
        if winding == 0 {
            spans.push([start, edge]);
            left = None;
        }
    }
    spans
}

/// Joins two chains into a clockwise outline that ends at height `y`. Returns `None` for a sliver with no real area.
fn close_piece([left, right]: [Chain; 2], y: f64) -> Option<Vec<Point>> {
    let mut outline = right.corners;
    outline.extend([right.edge.at(y), left.edge.at(y)]);
    outline.extend(left.corners.into_iter().rev());
    // Two edges that cross give the same corner except for rounding, so nearly equal corners are merged.
    let extent = outline.iter().map(|corner| corner.x.abs() + corner.y.abs()).fold(0.0, f64::max);
    let coincide = |a: Point, b: Point| (a - b).length() <= extent * 1e-12;
    outline.dedup_by(|a, b| coincide(*a, *b));
    if coincide(outline[0], outline[outline.len() - 1]) {
        outline.pop();
    }
    // The cross products of a triangle fan add up to twice the area.
    let fan = outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0]));
    (fan.sum::<f64>() > extent * extent * 1e-14).then_some(outline)
}

/// A polygon is written as a list of its points.
#[cfg(feature = "serde")]
mod serde_impls {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Polygon, Vec2, crossings, edges};

    /// The limit on corners and self-intersections in a file. Decomposition takes quadratic time or worse in their
    /// number, so without a limit a small file could stall loading.
    const MAX_SLICES: usize = 1024;
    const TOO_COMPLEX: &str =
        "a polygon in a file has at most 1,024 corners and crossings: split it";

    impl Serialize for Polygon {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if self.0.slice_count > MAX_SLICES {
                return Err(serde::ser::Error::custom(TOO_COMPLEX));
            }
            self.points().serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Polygon {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let points = Vec::<Vec2>::deserialize(deserializer)?;
            let Some(max_crossings) = MAX_SLICES.checked_sub(points.len()) else {
                return Err(serde::de::Error::custom(TOO_COMPLEX));
            };
            if let Some(polygon) =
                Self::existing(&points).filter(|it| it.0.slice_count <= MAX_SLICES)
            {
                return Ok(polygon);
            }
            // An outline that is not finite is never decomposed, so its crossings cost nothing.
            let is_finite = points.iter().all(|point| point.is_finite());
            if is_finite && crossings(&edges(&points)).nth(max_crossings).is_some() {
                return Err(serde::de::Error::custom(TOO_COMPLEX));
            }
            Ok(Self::new(points))
        }
    }
}
