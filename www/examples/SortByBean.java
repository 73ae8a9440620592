import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** The shuffle sorts keys, so what is to be sorted becomes the key. */
public class SortByBean {
  public static class Usage implements WritableComparable<Usage> {
    String phone;
    long total;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(phone);
      out.writeLong(total);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      phone = in.readUTF();
      total = in.readLong();
    }

    @Override
    public int compareTo(Usage other) {
      int order = Long.compare(other.total, total);
      return order != 0 ? order : phone.compareTo(other.phone);
    }

    @Override
    public String toString() {
      return phone + "\t" + total;
    }
  }

  public static class UsageMapper extends Mapper<LongWritable, Text, Usage, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ");
      Usage usage = new Usage();
      usage.phone = fields[0];
      usage.total = Long.parseLong(fields[1]) + Long.parseLong(fields[2]);
      context.write(usage, NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Job job = Job.getInstance(conf);
    job.setJarByClass(SortByBean.class);
    job.setMapperClass(UsageMapper.class);
    job.setOutputKeyClass(Usage.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
