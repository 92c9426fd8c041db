//! The collision pass and the spatial queries.

mod casts;
mod manifolds;
mod pass;
mod properties;
mod queries;
mod scene;
