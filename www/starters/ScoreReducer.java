import java.io.IOException;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Reducer;

public class ScoreReducer extends Reducer<Text, MyWritable, Text, MyWritable> {
  @Override
  protected void reduce(Text name, Iterable<MyWritable> parts, Context context)
      throws IOException, InterruptedException {
    MyWritable total = new MyWritable();
    for (MyWritable part : parts) {
      total.sum += part.sum;
      total.count += part.count;
    }
    context.write(name, total);
  }
}
