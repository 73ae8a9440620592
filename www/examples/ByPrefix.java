import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Sends each phone number to the output file of its prefix. */
public class ByPrefix {
  public static class CallMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(line.toString().split(" ")[0]), new IntWritable(1));
    }
  }

  public static class PrefixPartitioner extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text phone, IntWritable calls, int partitions) {
      if (phone.toString().startsWith("136")) return 0;
      if (phone.toString().startsWith("137")) return 1;
      return 2;
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(ByPrefix.class);
    job.setMapperClass(CallMapper.class);
    job.setPartitionerClass(PrefixPartitioner.class);
    job.setReducerClass(IntSumReducer.class);
    job.setNumReduceTasks(3);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
