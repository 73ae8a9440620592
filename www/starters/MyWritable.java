import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

public class MyWritable implements Writable {
  long sum;
  int count;

  // {starter.constructor}
  public MyWritable() {}

  public MyWritable(long sum, int count) {
    this.sum = sum;
    this.count = count;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(sum);
    out.writeInt(count);
  }

  // {starter.read-fields}
  @Override
  public void readFields(DataInput in) throws IOException {
    sum = in.readLong();
    count = in.readInt();
  }

  // {starter.to-string}
  @Override
  public String toString() {
    return sum + "\t" + count;
  }
}
