import java.io.IOException;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Mapper;

public class MyMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
  // {starter.map}
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    String[] words = line.toString().split(" ");
    for (String word : words) {
      context.write(new Text(word), new IntWritable(1));
    }
  }
}
