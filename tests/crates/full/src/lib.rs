//! It is empty. Its manifest is what makes `cargo test --workspace` run every test.
