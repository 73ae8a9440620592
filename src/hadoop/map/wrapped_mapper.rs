//! `WrappedMapper.Context`: the `Mapper.Context` that a mapper is given. It only forwards.

use super::map_context_impl::MapContextImpl;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::{Fact, Tracer};

#[derive(Clone)]
pub struct Context {
    pub map_context: MapContextImpl,
}

pub fn get_map_context(map_context: MapContextImpl, t: &mut impl Tracer) -> Context {
    step!(t, "WrappedMapper.getMapContext:call");
    t.note(Fact::Built("WrappedMapper.Context"));
    step!(t, "WrappedMapper.getMapContext:return");
    Context { map_context }
}

impl Context {
    #[inline(always)]
    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "WrappedMapper.Context.nextKeyValue:call");
        let result = self.map_context.next_key_value(t)?;
        step!(t, "WrappedMapper.Context.nextKeyValue:return", result = result);
        Ok(result)
    }

    #[inline(always)]
    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "WrappedMapper.Context.getCurrentKey:call");
        let key = self.map_context.get_current_key(t);
        step!(t, "WrappedMapper.Context.getCurrentKey:return", key = key);
        key
    }

    #[inline(always)]
    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "WrappedMapper.Context.getCurrentValue:call");
        let value = self.map_context.get_current_value(t);
        step!(t, "WrappedMapper.Context.getCurrentValue:return", value = value.excerpt());
        value
    }

    pub fn get_input_split(&self, t: &mut impl Tracer) -> &InputSplit {
        step!(t, "WrappedMapper.Context.getInputSplit:call");
        let split = self.map_context.get_input_split(t);
        step!(t, "WrappedMapper.Context.getInputSplit:return", class = split.class_name());
        split
    }

    #[inline(always)]
    pub fn write(&self, key: Writable, value: Writable, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "WrappedMapper.Context.write:call", key = key, value = value);
        self.map_context.write(key, value, t)?;
        step!(t, "WrappedMapper.Context.write:return");
        Ok(())
    }
}
