/// Declares a set of named bits, small enough to keep one for every actor.
macro_rules! bits {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$bit_doc:meta])* $bit:ident = $shift:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $name(u16);

        impl $name {
            $($(#[$bit_doc])* pub const $bit: Self = Self(1 << $shift);)*

            #[inline(always)]
            pub const fn and(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            #[inline(always)]
            pub const fn any(self, of: Self) -> bool {
                self.0 & of.0 != 0
            }

            /// Sets or clears `bits`, and tells whether that changed anything.
            #[inline(always)]
            pub fn set(&mut self, bits: Self, on: bool) -> bool {
                let before = self.0;
                self.0 = if on { before | bits.0 } else { before & !bits.0 };
                self.0 != before
            }
        }
    };
}

pub(crate) use bits;
