import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Each map task loads the small table, so the join needs no shuffle. */
public class MapJoin {
  static Map<String, String> products = new HashMap<>();

  static void load(Configuration conf) throws IOException {
    Path table = new Path("/in/products.txt");
    try (Scanner words = new Scanner(table.getFileSystem(conf).open(table), "UTF-8")) {
      while (words.hasNext()) products.put(words.next(), words.next());
    }
  }

  public static class JoinMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void setup(Context context) throws IOException {
      load(context.getConfiguration());
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ");
      context.write(new Text(fields[1]), new Text(products.getOrDefault(fields[0], "?")));
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(MapJoin.class);
    job.setMapperClass(JoinMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0], "orders.txt"));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
