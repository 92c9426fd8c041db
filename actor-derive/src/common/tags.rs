//! Checks the tags that attributes name.

use syn::LitStr;

use super::errors::Errors;

/// Reports a tag that has an empty segment, and returns whether the tag is valid.
pub fn check_tag(tag: &LitStr, errors: &mut Errors) -> bool {
    let is_path = tag.value().split('.').all(|step| !step.is_empty());
    if !is_path {
        errors.add(tag, "a tag is one or more names with dots between, such as \"unit.flying\"");
    }
    is_path
}

/// Reports the tags of a list that are invalid or repeated, and returns the rest.
pub fn check_tags(listed: impl IntoIterator<Item = LitStr>, errors: &mut Errors) -> Vec<LitStr> {
    let mut tags: Vec<LitStr> = Vec::new();
    for tag in listed {
        if tags.iter().any(|earlier| earlier.value() == tag.value()) {
            errors.add(&tag, format!("the tag {:?} is listed twice: keep one", tag.value()));
        } else if check_tag(&tag, errors) {
            tags.push(tag);
        }
    }
    tags
}
