import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Partitioner;

// {starter.partitioner}
public class MyPartitioner extends Partitioner<Text, IntWritable> {
  // {starter.get-partition}
  @Override
  public int getPartition(Text key, IntWritable value, int reducers) {
    if (key.toString().compareTo("p") < 0) {
      return 0;
    }
    return 1;
  }
}
