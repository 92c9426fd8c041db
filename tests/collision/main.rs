//! The collision pass and the spatial queries.

mod allocation;
mod casts;
mod filters;
mod manifolds;
mod pass;
mod properties;
mod queries;
mod scene;
mod sleeping;
