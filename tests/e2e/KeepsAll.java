import java.io.IOException;
import java.util.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** For the benchmark: a mapper that keeps four objects for each line. */
public class KeepsAll {
  public static class KeepingMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    private final List<String[]> rows = new ArrayList<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      rows.add(line.toString().split(" "));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new LongWritable(rows.size()), new Text(rows.get(0)[0]));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setMapperClass(KeepingMapper.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    job.waitForCompletion(true);
  }
}
