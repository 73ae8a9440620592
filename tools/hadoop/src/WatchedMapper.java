import java.io.IOException;
import java.lang.invoke.*;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.util.ReflectionUtils;

/** Tells the Recorder what a task saw, and passes each call on to the job's own mapper. Mapper.run stays Hadoop's. */
class WatchedMapper extends Mapper<Object, Text, Object, Object> {
  static Class<?> watched;

  // These are protected, so a handle is the way to call them on another object.
  private static final MethodHandle SETUP = method("setup", Mapper.Context.class);
  private static final MethodHandle MAP = method("map", Object.class, Object.class, Mapper.Context.class);
  private static final MethodHandle CLEANUP = method("cleanup", Mapper.Context.class);

  private final Object mapper = ReflectionUtils.newInstance(watched, null);

  @Override protected void setup(Context context) throws IOException, InterruptedException {
    Recorder.begin(context);
    try { SETUP.invoke(mapper, context); } catch (Throwable thrown) { rethrow(thrown); }
  }

  @Override protected void map(Object key, Text value, Context context) {
    Recorder.record(key, value);
    try { MAP.invoke(mapper, key, value, context); } catch (Throwable thrown) { rethrow(thrown); }
  }

  @Override protected void cleanup(Context context) {
    try { CLEANUP.invoke(mapper, context); } catch (Throwable thrown) { rethrow(thrown); }
    Recorder.end(context);
  }

  private static MethodHandle method(String name, Class<?>... parameters) {
    try {
      return MethodHandles.privateLookupIn(Mapper.class, MethodHandles.lookup())
          .findVirtual(Mapper.class, name, MethodType.methodType(void.class, parameters));
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException(missing);
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void rethrow(Throwable thrown) throws T { throw (T) thrown; }
}
