//! `WrappedReducer.Context`: the `Reducer.Context` that a reducer is given. It only forwards.

use super::reduce_context_impl::ReduceContextImpl;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::Tracer;

pub struct Context<'a> {
    pub reduce_context: ReduceContextImpl<'a>,
}

impl Context<'_> {
    #[inline]
    pub fn next_key(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "WrappedReducer.Context.nextKey:call");
        let result = self.reduce_context.next_key(t)?;
        step!(t, "WrappedReducer.Context.nextKey:return", result = result);
        Ok(result)
    }

    #[inline]
    pub fn get_current_key(&self, t: &mut impl Tracer) {
        step!(t, "WrappedReducer.Context.getCurrentKey:call");
        self.reduce_context.get_current_key(t);
        step!(t, "WrappedReducer.Context.getCurrentKey:return", key = self.reduce_context.key());
    }

    #[inline]
    pub fn get_values(&self, t: &mut impl Tracer) {
        step!(t, "WrappedReducer.Context.getValues:call");
        self.reduce_context.get_values(t);
        step!(t, "WrappedReducer.Context.getValues:return");
    }

    #[inline]
    pub fn write(
        &mut self,
        key: Writable,
        value: Writable,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        step!(t, "WrappedReducer.Context.write:call", key = key, value = value);
        self.reduce_context.write(key, value, t)?;
        step!(t, "WrappedReducer.Context.write:return");
        Ok(())
    }
}
