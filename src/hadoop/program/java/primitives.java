// The Writables that hold one primitive. The bindings know `value` as their first field.

package org.apache.hadoop.io;

@Lacks("") public class IntWritable implements WritableComparable<IntWritable> {
  private int value;
  public IntWritable() {}
  public IntWritable(int value) { this.value = value; }
  public void set(int value) { this.value = value; }
  public int get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeInt(value); }
  public void readFields(DataInput in) throws IOException { value = in.readInt(); }
  public int compareTo(IntWritable other) { return Integer.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof IntWritable && value == ((IntWritable) other).value; }
  public int hashCode() { return value; }
  public String toString() { return "" + value; }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(IntWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return Integer.compare(readInt(b1, s1), readInt(b2, s2)); }
  }
}

@Lacks("") public class LongWritable implements WritableComparable<LongWritable> {
  private long value;
  public LongWritable() {}
  public LongWritable(long value) { this.value = value; }
  public void set(long value) { this.value = value; }
  public long get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeLong(value); }
  public void readFields(DataInput in) throws IOException { value = in.readLong(); }
  public int compareTo(LongWritable other) { return Long.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof LongWritable && value == ((LongWritable) other).value; }
  public int hashCode() { return (int) value; }
  public String toString() { return "" + value; }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(LongWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return Long.compare(readLong(b1, s1), readLong(b2, s2)); }
  }

  public static class DecreasingComparator extends Comparator {
    public int compare(WritableComparable a, WritableComparable b) { return super.compare(b, a); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return super.compare(b2, s2, l2, b1, s1, l1); }
  }
}

@Lacks("") public class DoubleWritable implements WritableComparable<DoubleWritable> {
  private double value;
  public DoubleWritable() {}
  public DoubleWritable(double value) { this.value = value; }
  public void set(double value) { this.value = value; }
  public double get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeDouble(value); }
  public void readFields(DataInput in) throws IOException { value = in.readDouble(); }
  public int compareTo(DoubleWritable other) { return Double.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof DoubleWritable && value == ((DoubleWritable) other).value; }
  public int hashCode() { return (int) Double.doubleToLongBits(value); }
  public String toString() { return "" + value; }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(DoubleWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return Double.compare(readDouble(b1, s1), readDouble(b2, s2)); }
  }
}

@Lacks("") public class FloatWritable implements WritableComparable<FloatWritable> {
  private float value;
  public FloatWritable() {}
  public FloatWritable(float value) { this.value = value; }
  public void set(float value) { this.value = value; }
  public float get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeFloat(value); }
  public void readFields(DataInput in) throws IOException { value = in.readFloat(); }
  public int compareTo(FloatWritable other) { return Float.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof FloatWritable && value == ((FloatWritable) other).value; }
  public int hashCode() { return Float.floatToIntBits(value); }
  public String toString() { return "" + value; }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(FloatWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return Float.compare(readFloat(b1, s1), readFloat(b2, s2)); }
  }
}

@Lacks("Comparator") public class BooleanWritable implements WritableComparable<BooleanWritable> {
  private boolean value;
  public BooleanWritable() {}
  public BooleanWritable(boolean value) { this.value = value; }
  public void set(boolean value) { this.value = value; }
  public boolean get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeBoolean(value); }
  public void readFields(DataInput in) throws IOException { value = in.readBoolean(); }
  public int compareTo(BooleanWritable other) { return Boolean.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof BooleanWritable && value == ((BooleanWritable) other).value; }
  public int hashCode() { return value ? 0 : 1; }
  public String toString() { return "" + value; }
}

@Lacks("Comparator") public class ByteWritable implements WritableComparable<ByteWritable> {
  private byte value;
  public ByteWritable() {}
  public ByteWritable(byte value) { this.value = value; }
  public void set(byte value) { this.value = value; }
  public byte get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeByte(value); }
  public void readFields(DataInput in) throws IOException { value = in.readByte(); }
  public int compareTo(ByteWritable other) { return Integer.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof ByteWritable && value == ((ByteWritable) other).value; }
  public int hashCode() { return value; }
  public String toString() { return "" + value; }
}

@Lacks("Comparator") public class ShortWritable implements WritableComparable<ShortWritable> {
  private short value;
  public ShortWritable() {}
  public ShortWritable(short value) { this.value = value; }
  public void set(short value) { this.value = value; }
  public short get() { return value; }
  public void write(DataOutput out) throws IOException { out.writeShort(value); }
  public void readFields(DataInput in) throws IOException { value = in.readShort(); }
  public int compareTo(ShortWritable other) { return Integer.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof ShortWritable && value == ((ShortWritable) other).value; }
  public int hashCode() { return value; }
  public String toString() { return "" + value; }
}

@Lacks("") public class VIntWritable implements WritableComparable<VIntWritable> {
  private int value;
  public VIntWritable() {}
  public VIntWritable(int value) { this.value = value; }
  public void set(int value) { this.value = value; }
  public int get() { return value; }
  public void write(DataOutput out) throws IOException { WritableUtils.writeVInt(out, value); }
  public void readFields(DataInput in) throws IOException { value = WritableUtils.readVInt(in); }
  public int compareTo(VIntWritable other) { return Integer.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof VIntWritable && value == ((VIntWritable) other).value; }
  public int hashCode() { return value; }
  public String toString() { return "" + value; }
}

@Lacks("") public class VLongWritable implements WritableComparable<VLongWritable> {
  private long value;
  public VLongWritable() {}
  public VLongWritable(long value) { this.value = value; }
  public void set(long value) { this.value = value; }
  public long get() { return value; }
  public void write(DataOutput out) throws IOException { WritableUtils.writeVLong(out, value); }
  public void readFields(DataInput in) throws IOException { value = WritableUtils.readVLong(in); }
  public int compareTo(VLongWritable other) { return Long.compare(value, other.value); }
  public boolean equals(Object other) { return other instanceof VLongWritable && value == ((VLongWritable) other).value; }
  public int hashCode() { return (int) value; }
  public String toString() { return "" + value; }
}
