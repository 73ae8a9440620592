import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Orders and products meet in the reducer, under the id of the product. */
public class ReduceJoin {
  public static class TagMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String file = ((FileSplit) context.getInputSplit()).getPath().getName();
      String tag = file.startsWith("products") ? "P" : "O";
      String[] fields = line.toString().split(" ");
      context.write(new Text(fields[0]), new Text(tag + fields[1]));
    }
  }

  public static class JoinReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text id, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      String product = "?";
      List<Text> orders = new ArrayList<>();
      for (Text row : rows) {
        if (row.charAt(0) == 'P') product = row.toString().substring(1);
        else orders.add(new Text(row));
      }
      for (Text order : orders) {
        context.write(new Text(order.toString().substring(1)), new Text(product));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(ReduceJoin.class);
    job.setMapperClass(TagMapper.class);
    job.setReducerClass(JoinReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
