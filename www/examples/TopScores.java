import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** The best two of each course: keys sort by course and score, and group by course alone. */
public class TopScores {
  public static class Score implements WritableComparable<Score> {
    String course;
    int points;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(course);
      out.writeInt(points);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      course = in.readUTF();
      points = in.readInt();
    }

    @Override
    public int compareTo(Score other) {
      int order = course.compareTo(other.course);
      return order != 0 ? order : Integer.compare(other.points, points);
    }

    @Override
    public int hashCode() {
      return course.hashCode();
    }

    @Override
    public String toString() {
      return course + "\t" + points;
    }
  }

  public static class ByCourse extends WritableComparator {
    public ByCourse() {
      super(Score.class, true);
    }

    @Override @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Score) a).course.compareTo(((Score) b).course);
    }
  }

  public static class ScoreMapper extends Mapper<LongWritable, Text, Score, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ");
      Score score = new Score();
      score.course = fields[1];
      score.points = Integer.parseInt(fields[2]);
      context.write(score, new Text(fields[0]));
    }
  }

  public static class TopReducer extends Reducer<Score, Text, Score, Text> {
    @Override
    protected void reduce(Score score, Iterable<Text> names, Context context)
        throws IOException, InterruptedException {
      int left = context.getConfiguration().getInt("top.count", 1);
      for (Text name : names) {
        // Hadoop fills the key anew with each value.
        context.write(score, name);
        if (--left == 0) break;
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("top.count", 2);
    Job job = Job.getInstance(conf);
    job.setJarByClass(TopScores.class);
    job.setMapperClass(ScoreMapper.class);
    job.setGroupingComparatorClass(ByCourse.class);
    job.setReducerClass(TopReducer.class);
    job.setOutputKeyClass(Score.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
