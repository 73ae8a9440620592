import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** The first job counts the words, and the second sorts them by their counts. */
public class TwoJobs {
  public static class WordMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new IntWritable(1));
      }
    }
  }

  public static class SwapMapper extends Mapper<Text, Text, IntWritable, Text> {
    @Override
    protected void map(Text word, Text count, Context context)
        throws IOException, InterruptedException {
      context.write(new IntWritable(Integer.parseInt(count.toString())), word);
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Path counts = new Path(args[1] + "-counts");
    Job count = Job.getInstance(conf);
    count.setJarByClass(TwoJobs.class);
    count.setMapperClass(WordMapper.class);
    count.setCombinerClass(IntSumReducer.class);
    count.setReducerClass(IntSumReducer.class);
    count.setOutputKeyClass(Text.class);
    count.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(count, new Path(args[0]));
    FileOutputFormat.setOutputPath(count, counts);
    if (!count.waitForCompletion(true)) System.exit(1);

    Job sort = Job.getInstance(conf);
    sort.setJarByClass(TwoJobs.class);
    sort.setInputFormatClass(KeyValueTextInputFormat.class);
    sort.setMapperClass(SwapMapper.class);
    sort.setOutputKeyClass(IntWritable.class);
    sort.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(sort, counts);
    FileOutputFormat.setOutputPath(sort, new Path(args[1]));
    System.exit(sort.waitForCompletion(true) ? 0 : 1);
  }
}
