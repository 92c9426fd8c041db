//! The geometry of Tiled's objects.

use std::f32::consts::TAU;

use super::xml::{self, Element};
use crate::tilemap::import::limits::Budget;
use crate::tilemap::outline::{Group, Outline, corners};
use crate::{Error, Geometry, Rect, Vec2};

const MAX_POINTS: usize = 1024;
/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u8 = 16;
/// Half the thickness that a polyline collides with.
const LINE_RADIUS: f32 = 0.5;

/// It is measured from the object's `x` and `y`, before rotation. A size is that of a box whose top left corner is there.
pub(super) enum Shape {
    Point,
    Rect(Vec2),
    Ellipse(Vec2),
    Capsule(Vec2),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Shape {
    pub fn read(object: &Element) -> Result<Self, Error> {
        let size = object.vector(["width", "height"], Vec2::ZERO)?;
        let points = |element: &Element| {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',')?;
                Some(Vec2::new(xml::number(x)?, xml::number(y)?))
            };
            let all = |text: &str| {
                text.split_whitespace()
                    .map(point)
                    .collect::<Option<Vec<_>>>()
                    .filter(|it| it.len() <= MAX_POINTS)
            };
            Ok::<_, Error>(
                element.read("points", "at most 1,024 pairs such as 0,0", all)?.unwrap_or_default(),
            )
        };
        for child in &object.children {
            return Ok(match &*child.name {
                "point" => Self::Point,
                "ellipse" => Self::Ellipse(size),
                "capsule" => Self::Capsule(size),
                "polygon" => Self::Polygon(points(child)?),
                "polyline" => Self::Polyline(points(child)?),
                _ => continue,
            });
        }
        Ok(if size == Vec2::ZERO { Self::Point } else { Self::Rect(size) })
    }

    /// Where the actor that it becomes is placed.
    pub fn center(&self) -> Vec2 {
        match *self {
            Self::Rect(size) | Self::Ellipse(size) | Self::Capsule(size) => size / 2.0,
            _ => Vec2::ZERO,
        }
    }

    /// Its corners, or those of a polygon that comes close.
    pub fn points(&self) -> Vec<Vec2> {
        let around = |place: &dyn Fn(Vec2) -> Vec2| {
            let angles = (0..ELLIPSE_CORNERS)
                .map(|step| (f32::from(step) + 0.5) * TAU / f32::from(ELLIPSE_CORNERS));
            angles.map(|angle| place(Vec2::from_angle(angle)) + self.center()).collect()
        };
        match *self {
            Self::Point => vec![Vec2::ZERO],
            Self::Rect(size) => corners(Rect::new(Vec2::ZERO, size)).to_vec(),
            Self::Ellipse(size) => around(&|direction| direction * size / 2.0),
            Self::Capsule(size) => {
                let radius = size.min_element() / 2.0;
                around(&|direction| direction * radius + (size / 2.0 - radius) * direction.signum())
            }
            Self::Polygon(ref points) | Self::Polyline(ref points) => points.clone(),
        }
    }

    /// Its radius, if it is a circle.
    pub fn radius(&self) -> Option<f32> {
        match *self {
            Self::Ellipse(size) | Self::Capsule(size) if size.x == size.y => Some(size.x / 2.0),
            _ => None,
        }
    }

    /// Splits it into convex outlines, whose corners `place` maps.
    pub fn outlines(
        &self,
        group: Group,
        place: &dyn Fn(Vec2) -> Vec2,
        work: &mut Budget,
    ) -> Result<Vec<Outline>, String> {
        let points = Vec::from_iter(self.points().into_iter().map(place));
        work.spend((points.len() * (points.len() + 16) * 4) as u64)?;
        let scale =
            [Vec2::X, Vec2::Y].map(|axis| place(axis * 64.0).distance(place(Vec2::ZERO)) / 64.0);
        Ok(match self {
            Self::Point => Vec::new(),
            Self::Polyline(_) => points
                .windows(2)
                .map(|it| Outline { corners: it.to_vec(), radius: LINE_RADIUS, group })
                .collect(),
            Self::Polygon(_) if crosses_itself(&points) => {
                return Err("this polygon crosses itself: split it in two".to_owned());
            }
            Self::Polygon(_) => Outline::split(&Geometry::polygon(points), group, |corner| corner),
            // A circle stays one only where it is not squashed, as it is on an isometric map.
            _ if let Some(radius) = self.radius()
                && (place(Vec2::splat(64.0)).distance(place(Vec2::ZERO)) / 64.0
                    - scale[0] * 2_f32.sqrt())
                .abs()
                    < 0.01
                && (scale[0] - scale[1]).abs() < 0.01 =>
            {
                vec![Outline {
                    corners: vec![place(self.center())],
                    radius: radius * scale[0],
                    group,
                }]
            }
            _ => vec![Outline { corners: points, radius: 0.0, group }],
        })
    }
}

/// Splitting such a polygon can take cubic time, and it is seldom meant.
fn crosses_itself(points: &[Vec2]) -> bool {
    let edges = Vec::from_iter(points.iter().zip(points.iter().cycle().skip(1)));
    let straddles = |(&a, &b): (&Vec2, &Vec2), (&c, &d): (&Vec2, &Vec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let crosses_earlier = |(index, &edge)| {
        edges[..index].iter().any(|&other| straddles(edge, other) && straddles(other, edge))
    };
    edges.iter().enumerate().any(crosses_earlier)
}

/// An object's position, and its rotation in radians and as a unit vector.
pub(super) fn pose(object: &Element) -> Result<(Vec2, f32, Vec2), Error> {
    let degrees = object.number("rotation", 0.0)?;
    let turn = Vec2::from_angle(degrees.to_radians());
    // A quarter turn is exact, so that shapes still abut.
    let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
    Ok((object.vector(["x", "y"], Vec2::ZERO)?, degrees.to_radians(), turn))
}
