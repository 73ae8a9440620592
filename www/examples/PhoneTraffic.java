import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Adds up the traffic of each phone, which travels in a Writable of our own. */
public class PhoneTraffic {
  public static class Flow implements Writable {
    long up;
    long down;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(up);
      out.writeLong(down);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      up = in.readLong();
      down = in.readLong();
    }

    @Override
    public String toString() {
      return up + "\t" + down + "\t" + (up + down);
    }
  }

  public static class FlowMapper extends Mapper<LongWritable, Text, Text, Flow> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ");
      Flow flow = new Flow();
      flow.up = Long.parseLong(fields[1]);
      flow.down = Long.parseLong(fields[2]);
      context.write(new Text(fields[0]), flow);
    }
  }

  public static class FlowReducer extends Reducer<Text, Flow, Text, Flow> {
    @Override
    protected void reduce(Text phone, Iterable<Flow> flows, Context context)
        throws IOException, InterruptedException {
      Flow total = new Flow();
      for (Flow flow : flows) {
        total.up += flow.up;
        total.down += flow.down;
      }
      context.write(phone, total);
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(PhoneTraffic.class);
    job.setMapperClass(FlowMapper.class);
    job.setReducerClass(FlowReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Flow.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
