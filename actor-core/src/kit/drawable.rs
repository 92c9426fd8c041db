//! The fields and builder methods that `Sprite`, `Shape` and `Text` share.

/// Declares a component that draws. The struct gets the fields that are listed, followed by the shared ones (colour,
/// offset, layer and so on), and a builder method for each shared field.
macro_rules! drawable {
    ($(#[$attr:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* } $(plus { $($(#[$extra_attr:meta])* $extra_vis:vis $extra:ident: $extra_type:ty $(where $condition:meta)?,)* })?) => {
        #[$crate::component]
        $(#[$attr])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[non_exhaustive]
        #[must_use]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            /// Its colour. The default is white.
            #[cfg_attr(feature = "serde", serde(default))]
            pub color: $crate::Color,
            /// Where it sits on its actor.
            #[cfg_attr(feature = "serde", serde(default))]
            pub offset: $crate::Transform,
            /// Higher layers cover lower ones. Within a layer, what is spawned or attached later is on top.
            #[cfg_attr(feature = "serde", serde(default))]
            pub layer: i32,
            /// Whether it is drawn at all.
            #[cfg_attr(feature = "serde", serde(default = "crate::kit::drawable::default_visible"))]
            pub visible: bool,
            /// From 0 to 1. It multiplies the colour's alpha.
            #[cfg_attr(feature = "serde", serde(default = "crate::kit::drawable::default_opacity"))]
            pub opacity: f32,
            /// Whether the camera applies to it.
            #[cfg_attr(feature = "serde", serde(default))]
            pub space: $crate::Space,
            /// Whether it is [sorted](crate::Canvas::set_y_sort) within its layer by its actor's y.
            #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
            pub y_sort: bool,
            /// How it is combined with what is under it.
            #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
            pub blend: $crate::BlendMode,
            /// A colour that it is [mixed toward](crate::Canvas::set_flash), by that colour's alpha.
            #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
            pub flash: Option<$crate::Color>,
            $($($(#[cfg($condition)])? $(#[$extra_attr])* $extra_vis $extra: $extra_type,)*)?
        }

        impl $name {
            /// Takes the component's own fields, and gives the shared ones their defaults.
            #[allow(clippy::too_many_arguments, reason = "there is one for each field")]
            fn with_default_style($($field: $type),*) -> Self {
                Self {
                    $($field,)*
                    color: Default::default(),
                    offset: Default::default(),
                    layer: 0,
                    visible: true,
                    opacity: 1.0,
                    space: Default::default(),
                    y_sort: false,
                    blend: Default::default(),
                    flash: None,
                    $($($(#[cfg($condition)])? $extra: Default::default(),)*)?
                }
            }

            /// Sets its colour.
            pub fn color(self, color: $crate::Color) -> Self {
                Self { color, ..self }
            }

            /// Moves it away from its actor's position, or turns or scales it too.
            pub fn offset(self, offset: impl Into<$crate::Transform>) -> Self {
                Self { offset: offset.into(), ..self }
            }

            /// Sets its layer.
            pub fn layer(self, layer: i32) -> Self {
                Self { layer, ..self }
            }

            /// Shows or hides it.
            pub fn visible(self, visible: bool) -> Self {
                Self { visible, ..self }
            }

            /// Sets its opacity.
            pub fn opacity(self, opacity: f32) -> Self {
                Self { opacity, ..self }
            }

            /// Pins it to the screen: its position is then on the design field, whatever the camera does.
            pub fn on_screen(self) -> Self {
                Self { space: $crate::Space::Screen, ..self }
            }

            /// Sorts it within its layer by its actor's y.
            pub fn y_sort(self) -> Self {
                Self { y_sort: true, ..self }
            }

            /// Sets its blending.
            pub fn blend(self, blend: $crate::BlendMode) -> Self {
                Self { blend, ..self }
            }

            /// Applies the shared fields to the canvas. Returns `None` if the component is hidden.
            fn prepare_canvas<'c>(&self, canvas: &'c mut $crate::Canvas) -> Option<&'c mut $crate::Canvas> {
                canvas.set_layer(self.layer);
                canvas.set_space(self.space);
                canvas.set_opacity(self.opacity);
                canvas.set_y_sort(self.y_sort.then_some(0.0));
                if self.flash.is_some() || self.blend != $crate::BlendMode::Alpha {
                    canvas.set_blend(self.blend);
                    canvas.set_flash(self.flash.unwrap_or($crate::Color::TRANSPARENT));
                }
                self.visible.then_some(canvas)
            }
        }
    };
}

pub(super) use drawable;

#[cfg(feature = "serde")]
pub(super) fn default_visible() -> bool {
    true
}

#[cfg(feature = "serde")]
pub(super) fn default_opacity() -> f32 {
    1.0
}
