//! Checks the runtime against the behaviour contract.

mod regressions;
