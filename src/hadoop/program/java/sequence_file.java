package org.apache.hadoop.io;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

// The reader asks its file for the same bytes as Hadoop's does, so that BYTES_READ agrees.
public class SequenceFile {
  private static final int SYNC_BYTES = 16, SYNC_ESCAPE = -1;
  public static final int SYNC_INTERVAL = 5 * 1024 * (4 + SYNC_BYTES);

  public enum CompressionType { NONE, RECORD, BLOCK }

  public static CompressionType getDefaultCompressionType(Configuration conf) {
    return CompressionType.valueOf(conf.get("io.seqfile.compression.type", "RECORD"));
  }
  public static Writer createWriter(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass) throws IOException {
    return createWriter(fs, conf, name, keyClass, valClass, getDefaultCompressionType(conf));
  }
  public static Writer createWriter(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass, CompressionType type) throws IOException {
    return createWriter(fs, conf, name, keyClass, valClass, type, new DefaultCodec());
  }
  public static Writer createWriter(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass, CompressionType type, CompressionCodec codec) throws IOException {
    return new Writer(conf, fs.create(name), keyClass, valClass, type, codec);
  }
  public static Writer createWriter(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass, CompressionType type, CompressionCodec codec, Progressable progress) throws IOException {
    return createWriter(fs, conf, name, keyClass, valClass, type, codec);
  }
  public static Writer createWriter(Configuration conf, FSDataOutputStream out, Class keyClass, Class valClass, CompressionType type, CompressionCodec codec) throws IOException {
    return new Writer(conf, out, keyClass, valClass, type, codec);
  }
  public static Writer createWriter(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass, CompressionType type, Progressable progress) throws IOException {
    return createWriter(fs, conf, name, keyClass, valClass, type);
  }
  public static Writer createWriter(Configuration conf, Writer.Option... options) throws IOException {
    Path file = (Path) Choice.find(options, "file", null);
    if (file == null) throw new IllegalArgumentException("file or stream must be specified");
    Object[] compression = (Object[]) Choice.find(options, "compression", new Object[] {getDefaultCompressionType(conf), null});
    return createWriter(FileSystem.get(conf), conf, file, (Class) Choice.find(options, "key", null), (Class) Choice.find(options, "value", null),
        (CompressionType) compression[0], compression[1] == null ? new DefaultCodec() : (CompressionCodec) compression[1]);
  }

  private static class Choice implements Writer.Option, Reader.Option {
    final String name;
    final Object value;
    Choice(String name, Object value) { this.name = name; this.value = value; }
    static Object find(Object[] options, String name, Object otherwise) {
      for (Object option : options) if (((Choice) option).name.equals(name)) return ((Choice) option).value;
      return otherwise;
    }
  }

  public static class Writer implements Closeable, Flushable {
    public interface Option {}
    public static Option file(Path value) { return new Choice("file", value); }
    public static Option keyClass(Class<?> value) { return new Choice("key", value); }
    public static Option valueClass(Class<?> value) { return new Choice("value", value); }
    public static Option compression(CompressionType value) { return compression(value, null); }
    public static Option compression(CompressionType value, CompressionCodec codec) { return new Choice("compression", new Object[] {value, codec}); }

    private final FSDataOutputStream out;
    private final Class keyClass, valClass;
    private final CompressionType type;
    private final CompressionCodec codec;
    private final int blockBytes;
    // Hadoop's marker is random.
    private final byte[] sync = new Text("splitscope\u0001sync\u0002").copyBytes();
    private final DataOutputBuffer keyLengths = new DataOutputBuffer(), keys = new DataOutputBuffer();
    private final DataOutputBuffer valueLengths = new DataOutputBuffer(), values = new DataOutputBuffer();
    private long lastSync;
    private int buffered;

    public Writer(FileSystem fs, Configuration conf, Path name, Class keyClass, Class valClass) throws IOException {
      this(conf, fs.create(name), keyClass, valClass, CompressionType.NONE, null);
    }
    private Writer(Configuration conf, FSDataOutputStream out, Class keyClass, Class valClass, CompressionType type, CompressionCodec codec) throws IOException {
      this.out = out;
      this.keyClass = keyClass;
      this.valClass = valClass;
      this.type = type;
      this.codec = codec;
      blockBytes = conf.getInt("io.seqfile.compress.blocksize", 1000000);
      if (!Writable.class.isAssignableFrom(keyClass)) throw new IOException("Could not find a serializer for the Key class: '" + keyClass.getName() + "'.");
      if (!Writable.class.isAssignableFrom(valClass)) throw new IOException("Could not find a serializer for the Value class: '" + valClass.getName() + "'.");
      out.write(new byte[] {'S', 'E', 'Q', 6});
      Text.writeString(out, keyClass.getName());
      Text.writeString(out, valClass.getName());
      out.writeBoolean(type != CompressionType.NONE);
      out.writeBoolean(type == CompressionType.BLOCK);
      if (type != CompressionType.NONE) Text.writeString(out, codec.getClass().getName());
      out.writeInt(0);
      out.write(sync);
    }
    public Class getKeyClass() { return keyClass; }
    public Class getValueClass() { return valClass; }
    public long getLength() throws IOException { return out.getPos(); }
    public void append(Writable key, Writable value) throws IOException { append((Object) key, (Object) value); }
    public void append(Object key, Object value) throws IOException {
      if (key.getClass() != keyClass) throw new IOException("wrong key class: " + key.getClass().getName() + " is not " + keyClass);
      if (value.getClass() != valClass) throw new IOException("wrong value class: " + value.getClass().getName() + " is not " + valClass);
      if (type == CompressionType.BLOCK) {
        add((Writable) key, keys, keyLengths);
        add((Writable) value, values, valueLengths);
        buffered++;
        if (keys.getLength() + values.getLength() >= blockBytes) sync();
        return;
      }
      ((Writable) key).write(keys.reset());
      ((Writable) value).write(values.reset());
      DataOutputBuffer stored = type == CompressionType.RECORD ? compress(values) : values;
      if (out.getPos() >= lastSync + SYNC_INTERVAL) sync();
      out.writeInt(keys.getLength() + stored.getLength());
      out.writeInt(keys.getLength());
      keys.writeTo(out);
      stored.writeTo(out);
    }
    private static void add(Writable item, DataOutputBuffer items, DataOutputBuffer lengths) throws IOException {
      int before = items.getLength();
      item.write(items);
      WritableUtils.writeVInt(lengths, items.getLength() - before);
    }
    private DataOutputBuffer compress(DataOutputBuffer plain) throws IOException {
      DataOutputBuffer packed = new DataOutputBuffer();
      CompressionOutputStream to = codec.createOutputStream(packed);
      plain.writeTo(to);
      to.finish();
      return packed;
    }
    public void sync() throws IOException {
      if (type == CompressionType.BLOCK ? buffered == 0 : lastSync == out.getPos()) return;
      out.writeInt(SYNC_ESCAPE);
      out.write(sync);
      lastSync = out.getPos();
      if (buffered == 0) return;
      WritableUtils.writeVInt(out, buffered);
      for (DataOutputBuffer part : new DataOutputBuffer[] {keyLengths, keys, valueLengths, values}) {
        DataOutputBuffer packed = compress(part);
        WritableUtils.writeVInt(out, packed.getLength());
        packed.writeTo(out);
        part.reset();
      }
      buffered = 0;
    }
    public void flush() throws IOException {}
    public void close() throws IOException {
      if (buffered > 0) sync();
      out.close();
    }
  }

  public static class Reader implements Closeable {
    public interface Option {}
    public static Option file(Path value) { return new Choice("file", value); }

    private final FSDataInputStream in;
    private final Configuration conf;
    private final long end, headerEnd;
    private final String keyClassName, valueClassName;
    private final boolean isCompressed, isInBlocks;
    private final byte[] sync = new byte[SYNC_BYTES], seen = new byte[SYNC_BYTES];
    private CompressionCodec codec;
    private DataInputBuffer keys, values, valueLengths;
    private int buffered, valuesToSkip;
    private boolean syncSeen;

    public Reader(Configuration conf, Option... options) throws IOException { this(FileSystem.get(conf), (Path) Choice.find(options, "file", null), conf); }
    public Reader(FileSystem fs, Path file, Configuration conf) throws IOException {
      this.conf = conf;
      in = fs.open(file);
      end = in.available();
      if (end < 4) throw new EOFException(file + " not a SequenceFile");
      int magic = in.readInt();
      if (magic >> 8 != ('S' << 16 | 'E' << 8 | 'Q')) throw new IOException(file + " not a SequenceFile");
      if ((magic & 0xff) != 6) throw Vm.refuse("SequenceFile version " + (magic & 0xff));
      keyClassName = Text.readString(in);
      valueClassName = Text.readString(in);
      isCompressed = in.readBoolean();
      isInBlocks = in.readBoolean();
      if (isCompressed) codec = (CompressionCodec) ReflectionUtils.newInstance(ReflectionUtils.load(Text.readString(in)), conf);
      for (int texts = 2 * in.readInt(); texts > 0; texts--) Text.readString(in);
      in.readFully(sync);
      headerEnd = in.getPos();
    }
    public String getKeyClassName() { return keyClassName; }
    public String getValueClassName() { return valueClassName; }
    public Class<?> getKeyClass() { return ReflectionUtils.load(keyClassName); }
    public Class<?> getValueClass() { return ReflectionUtils.load(valueClassName); }
    public boolean isCompressed() { return isCompressed; }
    public boolean isBlockCompressed() { return isInBlocks; }
    public boolean syncSeen() { return syncSeen; }
    public long getPosition() throws IOException { return in.getPos(); }
    public void close() throws IOException { in.close(); }
    public void seek(long position) throws IOException {
      in.seek(position);
      buffered = 0;
    }
    public void sync(long position) throws IOException {
      if (position + 4 + SYNC_BYTES >= end) {
        seek(end);
        return;
      }
      if (position < headerEnd) {
        in.seek(headerEnd);
        syncSeen = true;
        return;
      }
      seek(position + 4);
      in.readFully(seen);
      while (in.getPos() < end) {
        if (Arrays.equals(sync, seen)) {
          in.seek(in.getPos() - 4 - SYNC_BYTES);
          return;
        }
        System.arraycopy(seen, 1, seen, 0, SYNC_BYTES - 1);
        seen[SYNC_BYTES - 1] = in.readByte();
      }
    }

    private DataInputBuffer take(int length, boolean isPacked) throws IOException {
      byte[] bytes = new byte[length];
      in.readFully(bytes);
      if (isPacked) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        IOUtils.copyBytes(codec.createInputStream(new ByteArrayInputStream(bytes)), plain, 4096);
        bytes = plain.toByteArray();
      }
      DataInputBuffer buffer = new DataInputBuffer();
      buffer.reset(bytes, bytes.length);
      return buffer;
    }
    private void checkSync() throws IOException {
      in.readFully(seen);
      if (!Arrays.equals(sync, seen)) throw new IOException("File is corrupt!");
    }
    // Leaves the next key at the front of `keys`.
    private boolean advance() throws IOException {
      if (buffered == 0 && in.getPos() >= end) return false;
      if (isInBlocks) {
        syncSeen = buffered == 0;
        if (syncSeen) {
          in.readInt();
          checkSync();
          buffered = WritableUtils.readVInt(in);
          take(WritableUtils.readVInt(in), false);
          keys = take(WritableUtils.readVInt(in), true);
          values = null;
          valuesToSkip = -1;
        }
        valuesToSkip++;
        // A block's values are passed over unread if nobody has asked for one by its last key.
        if (--buffered == 0 && values == null) takeValues();
        return true;
      }
      int length = in.readInt();
      syncSeen = length == SYNC_ESCAPE;
      if (syncSeen) {
        checkSync();
        if (in.getPos() >= end) return false;
        length = in.readInt();
      }
      int keyLength = in.readInt();
      keys = take(keyLength, false);
      values = take(length - keyLength, isCompressed);
      return true;
    }
    private void takeValues() throws IOException {
      valueLengths = take(WritableUtils.readVInt(in), true);
      values = take(WritableUtils.readVInt(in), true);
    }
    public boolean next(Writable key) throws IOException { return next((Object) key) != null; }
    public Object next(Object key) throws IOException {
      if (key != null && !key.getClass().getName().equals(keyClassName)) throw new IOException("wrong key class: " + key.getClass().getName() + " is not " + getKeyClass());
      if (!advance()) return null;
      if (key == null) key = ReflectionUtils.newInstance(getKeyClass(), conf);
      ((Writable) key).readFields(keys);
      if (!isInBlocks && keys.available() > 0) throw new IOException(key + " read " + keys.getPosition() + " bytes, should read " + keys.getLength());
      return key;
    }
    public boolean next(Writable key, Writable value) throws IOException {
      if (!value.getClass().getName().equals(valueClassName)) throw new IOException("wrong value class: " + value + " is not " + getValueClass());
      boolean more = next(key);
      if (more) getCurrentValue(value);
      return more;
    }
    public void getCurrentValue(Writable value) throws IOException { getCurrentValue((Object) value); }
    public Object getCurrentValue(Object value) throws IOException {
      if (isInBlocks) {
        if (values == null) takeValues();
        for (; valuesToSkip > 0; valuesToSkip--) values.skipBytes(WritableUtils.readVInt(valueLengths));
        WritableUtils.readVInt(valueLengths);
        valuesToSkip = -1;
      }
      if (value == null) value = ReflectionUtils.newInstance(getValueClass(), conf);
      ((Writable) value).readFields(values);
      if (!isInBlocks && values.available() > 0) throw new IOException(value + " read " + values.getPosition() + " bytes, should read " + values.getLength());
      return value;
    }
  }
}
