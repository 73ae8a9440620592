// The programs that the tests of the Java editor paste, in Chromium and in Firefox.
const IMPORTS = `import java.io.IOException;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
`;

export const MAPPER = `package hw;

${IMPORTS}
public class Lengths extends Mapper<LongWritable, Text, Text, IntWritable> {
  // 每行调用一次
  protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
    String line = value.toString();
    int length = line.length();
    System.out.println("<b>" + line);
    context.write(new Text("total"), new IntWritable(length));
  }
}
`;

export const REDUCER = `package hw;

${IMPORTS}
public class Sum extends Reducer<Text, IntWritable, Text, IntWritable> {
  protected void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
    int sum = 0;
    for (IntWritable value : values) {
      sum += value.get();
    }
    context.write(key, new IntWritable(sum));
  }
}
`;

/** Runs the job `jobs` times, each time on the last output. */
export const driver = (jobs = 1) => `package hw;

${IMPORTS}import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Main {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < ${jobs}; i++) {
      Job job = Job.getInstance();
      job.setMapperClass(Lengths.class);
      job.setReducerClass(Sum.class);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(IntWritable.class);
      FileInputFormat.addInputPath(job, new Path(i == 0 ? args[0] : args[1] + i));
      FileOutputFormat.setOutputPath(job, new Path(args[1] + (i + 1)));
      job.waitForCompletion(true);
    }
  }
}
`;

export const HOMEWORK = [MAPPER, REDUCER, driver()].join("\n");

export const program = (mapper = MAPPER, jobs = 1) => ({
  version: 2,
  files: [{ path: "in.txt", text: "one\nthree\n" }],
  sources: [{ path: "Lengths.java", text: mapper }, { path: "Sum.java", text: REDUCER }, { path: "Main.java", text: driver(jobs) }],
});
