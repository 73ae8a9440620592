import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;

/**
 * Prints src/scenario/keys/hadoop-keys.txt: each key that Hadoop's client knows, and after a
 * deprecated one its current name. Run it with Hadoop's client jars:
 * java -cp 'JARS/*' tools/keys/HadoopKeys.java
 */
public class HadoopKeys {
  public static void main(String[] args) throws Exception {
    // These classes add their default files and deprecated names when they are loaded.
    for (String name : List.of("mapred.JobConf", "hdfs.HdfsConfiguration")) Class.forName("org.apache.hadoop." + name);
    Map<String, String> keys = new TreeMap<>();
    for (String file : List.of("core-default.xml", "mapred-default.xml")) {
      var names = javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder()
          .parse(Configuration.class.getResourceAsStream("/" + file)).getElementsByTagName("name");
      for (int i = 0; i < names.getLength(); i++) keys.put(names.item(i).getTextContent().trim(), "");
    }
    // Keys without a default, and those of HDFS, are only in the code.
    for (String name : List.of("mapreduce.MRJobConfig", "mapreduce.MRConfig", "mapred.LocalJobRunner",
        "mapreduce.lib.output.FileOutputCommitter", "hdfs.client.HdfsClientConfigKeys")) {
      for (Field field : Class.forName("org.apache.hadoop." + name).getFields()) {
        if (field.get(null) instanceof String key && key.matches("(mapreduce|dfs)(\\.[\\w-]+)+")) keys.put(key, "");
      }
    }
    Object context = ((AtomicReference<?>) read(Configuration.class, "deprecationContext", null)).get();
    Map<String, String> deprecated = new TreeMap<>();
    for (var entry : ((Map<?, ?>) read(context.getClass(), "deprecatedKeyMap", context)).entrySet()) {
      String[] current = (String[]) read(entry.getValue().getClass(), "newKeys", entry.getValue());
      for (String key : current) keys.put(key, "");
      deprecated.put((String) entry.getKey(), " " + current[0]);
    }
    keys.putAll(deprecated);
    // The client jars are shaded, which has renamed some keys that begin with "io." by mistake.
    keys.forEach((key, current) -> System.out.println((key + current).replace("org.apache.hadoop.shaded.", "")));
  }

  private static Object read(Class<?> owner, String name, Object from) throws Exception {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(from);
  }
}
