package java.io;

public class EOFException extends IOException {
  public EOFException() {}
  public EOFException(String message) { super(message); }
}

public class FileNotFoundException extends IOException {
  public FileNotFoundException() {}
  public FileNotFoundException(String message) { super(message); }
}

public class IOException extends Exception {
  public IOException() {}
  public IOException(String message) { super(message); }
  public IOException(String message, Throwable cause) { super(message, cause); }
  public IOException(Throwable cause) { super(cause); }
}

public class InterruptedIOException extends IOException {
  public InterruptedIOException() {}
  public InterruptedIOException(String message) { super(message); }
}

public class UTFDataFormatException extends IOException {
  public UTFDataFormatException() {}
  public UTFDataFormatException(String message) { super(message); }
}

public class UncheckedIOException extends RuntimeException {
  public UncheckedIOException(IOException cause) { super(cause); }
  public UncheckedIOException(String message, IOException cause) { super(message, cause); }
  public IOException getCause() { return (IOException) super.getCause(); }
}

public class UnsupportedEncodingException extends IOException {
  public UnsupportedEncodingException() {}
  public UnsupportedEncodingException(String message) { super(message); }
}

package java.lang;

public class AbstractMethodError extends IncompatibleClassChangeError {
  public AbstractMethodError() {}
  public AbstractMethodError(String message) { super(message); }
}

public class ArithmeticException extends RuntimeException {
  public ArithmeticException() {}
  public ArithmeticException(String message) { super(message); }
}

public class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {
  public ArrayIndexOutOfBoundsException() {}
  public ArrayIndexOutOfBoundsException(String message) { super(message); }
  public ArrayIndexOutOfBoundsException(int index) { super("Array index out of range: " + index); }
}

public class ArrayStoreException extends RuntimeException {
  public ArrayStoreException() {}
  public ArrayStoreException(String message) { super(message); }
}

public class AssertionError extends Error {
  public AssertionError() {}
  public AssertionError(Object detail) {
    super(String.valueOf(detail), detail instanceof Throwable ? (Throwable) detail : null);
  }
  public AssertionError(String message, Throwable cause) { super(message, cause); }
}

public class ClassCastException extends RuntimeException {
  public ClassCastException() {}
  public ClassCastException(String message) { super(message); }
}

public class ClassNotFoundException extends ReflectiveOperationException {
  public ClassNotFoundException() {}
  public ClassNotFoundException(String message) { super(message); }
  public ClassNotFoundException(String message, Throwable cause) { super(message, cause); }
}

public class CloneNotSupportedException extends Exception {
  public CloneNotSupportedException() {}
  public CloneNotSupportedException(String message) { super(message); }
}

public class Error extends Throwable {
  public Error() {}
  public Error(String message) { super(message); }
  public Error(String message, Throwable cause) { super(message, cause); }
  public Error(Throwable cause) { super(cause); }
  protected Error(String message, Throwable cause, boolean suppresses, boolean hasTrace) {
    super(message, cause, suppresses, hasTrace);
  }
}

public class Exception extends Throwable {
  public Exception() {}
  public Exception(String message) { super(message); }
  public Exception(String message, Throwable cause) { super(message, cause); }
  public Exception(Throwable cause) { super(cause); }
  protected Exception(String message, Throwable cause, boolean suppresses, boolean hasTrace) {
    super(message, cause, suppresses, hasTrace);
  }
}

public class ExceptionInInitializerError extends LinkageError {
  public ExceptionInInitializerError() {}
  public ExceptionInInitializerError(String message) { super(message); }
  public ExceptionInInitializerError(Throwable cause) { super(null, cause); }
  public Throwable getException() { return getCause(); }
}

public class IllegalAccessException extends ReflectiveOperationException {
  public IllegalAccessException() {}
  public IllegalAccessException(String message) { super(message); }
}

public class IllegalArgumentException extends RuntimeException {
  public IllegalArgumentException() {}
  public IllegalArgumentException(String message) { super(message); }
  public IllegalArgumentException(String message, Throwable cause) { super(message, cause); }
  public IllegalArgumentException(Throwable cause) { super(cause); }
}

public class IllegalStateException extends RuntimeException {
  public IllegalStateException() {}
  public IllegalStateException(String message) { super(message); }
  public IllegalStateException(String message, Throwable cause) { super(message, cause); }
  public IllegalStateException(Throwable cause) { super(cause); }
}

public class IncompatibleClassChangeError extends LinkageError {
  public IncompatibleClassChangeError() {}
  public IncompatibleClassChangeError(String message) { super(message); }
}

public class IndexOutOfBoundsException extends RuntimeException {
  public IndexOutOfBoundsException() {}
  public IndexOutOfBoundsException(String message) { super(message); }
  public IndexOutOfBoundsException(int index) { super("Index out of range: " + index); }
}

public class InstantiationException extends ReflectiveOperationException {
  public InstantiationException() {}
  public InstantiationException(String message) { super(message); }
}

public class InternalError extends VirtualMachineError {
  public InternalError() {}
  public InternalError(String message) { super(message); }
  public InternalError(String message, Throwable cause) { super(message, cause); }
  public InternalError(Throwable cause) { super(cause); }
}

public class InterruptedException extends Exception {
  public InterruptedException() {}
  public InterruptedException(String message) { super(message); }
}

public class LinkageError extends Error {
  public LinkageError() {}
  public LinkageError(String message) { super(message); }
  public LinkageError(String message, Throwable cause) { super(message, cause); }
}

public class NegativeArraySizeException extends RuntimeException {
  public NegativeArraySizeException() {}
  public NegativeArraySizeException(String message) { super(message); }
}

public class NoClassDefFoundError extends LinkageError {
  public NoClassDefFoundError() {}
  public NoClassDefFoundError(String message) { super(message); }
}

public class NoSuchFieldException extends ReflectiveOperationException {
  public NoSuchFieldException() {}
  public NoSuchFieldException(String message) { super(message); }
}

public class NoSuchMethodException extends ReflectiveOperationException {
  public NoSuchMethodException() {}
  public NoSuchMethodException(String message) { super(message); }
}

public class NullPointerException extends RuntimeException {
  public NullPointerException() {}
  public NullPointerException(String message) { super(message); }
}

public class NumberFormatException extends IllegalArgumentException {
  public NumberFormatException() {}
  public NumberFormatException(String message) { super(message); }
}

public class OutOfMemoryError extends VirtualMachineError {
  public OutOfMemoryError() {}
  public OutOfMemoryError(String message) { super(message); }
}

public class ReflectiveOperationException extends Exception {
  public ReflectiveOperationException() {}
  public ReflectiveOperationException(String message) { super(message); }
  public ReflectiveOperationException(String message, Throwable cause) { super(message, cause); }
  public ReflectiveOperationException(Throwable cause) { super(cause); }
}

public class RuntimeException extends Exception {
  public RuntimeException() {}
  public RuntimeException(String message) { super(message); }
  public RuntimeException(String message, Throwable cause) { super(message, cause); }
  public RuntimeException(Throwable cause) { super(cause); }
  protected RuntimeException(
      String message, Throwable cause, boolean suppresses, boolean hasTrace) {
    super(message, cause, suppresses, hasTrace);
  }
}

public class SecurityException extends RuntimeException {
  public SecurityException() {}
  public SecurityException(String message) { super(message); }
  public SecurityException(String message, Throwable cause) { super(message, cause); }
  public SecurityException(Throwable cause) { super(cause); }
}

public class StackOverflowError extends VirtualMachineError {
  public StackOverflowError() {}
  public StackOverflowError(String message) { super(message); }
}

public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
  public StringIndexOutOfBoundsException() {}
  public StringIndexOutOfBoundsException(String message) { super(message); }
  public StringIndexOutOfBoundsException(int index) {
    super("String index out of range: " + index);
  }
}

public class UnsupportedOperationException extends RuntimeException {
  public UnsupportedOperationException() {}
  public UnsupportedOperationException(String message) { super(message); }
  public UnsupportedOperationException(String message, Throwable cause) { super(message, cause); }
  public UnsupportedOperationException(Throwable cause) { super(cause); }
}

public class VirtualMachineError extends Error {
  public VirtualMachineError() {}
  public VirtualMachineError(String message) { super(message); }
  public VirtualMachineError(String message, Throwable cause) { super(message, cause); }
  public VirtualMachineError(Throwable cause) { super(cause); }
}

package java.lang.reflect;

public class InvocationTargetException extends ReflectiveOperationException {
  public InvocationTargetException(Throwable cause) { super(null, cause); }
  public Throwable getTargetException() { return getCause(); }
}

package java.net;

public class MalformedURLException extends IOException {
  public MalformedURLException() {}
  public MalformedURLException(String message) { super(message); }
}

public class URISyntaxException extends Exception {
  private final String input, reason;
  private final int index;
  public URISyntaxException(String input, String reason) { this(input, reason, -1); }
  public URISyntaxException(String input, String reason, int index) {
    super(reason + (index < 0 ? "" : " at index " + index) + ": " + input);
    this.input = input;
    this.reason = reason;
    this.index = index;
  }
  public String getInput() { return input; }
  public String getReason() { return reason; }
  public int getIndex() { return index; }
}

public class UnknownHostException extends IOException {
  public UnknownHostException() {}
  public UnknownHostException(String message) { super(message); }
}

package java.nio;

public class BufferOverflowException extends RuntimeException {
  public BufferOverflowException() {}
}

public class BufferUnderflowException extends RuntimeException {
  public BufferUnderflowException() {}
}

public class InvalidMarkException extends IllegalStateException {
  public InvalidMarkException() {}
}

package java.nio.charset;

public class CharacterCodingException extends IOException {
  public CharacterCodingException() {}
}

public class IllegalCharsetNameException extends IllegalArgumentException {
  public IllegalCharsetNameException(String message) { super(message); }
}

public class UnsupportedCharsetException extends IllegalArgumentException {
  public UnsupportedCharsetException(String message) { super(message); }
}

package java.text;

public class ParseException extends Exception {
  private final int offset;
  public ParseException(String message, int offset) {
    super(message);
    this.offset = offset;
  }
  public int getErrorOffset() { return offset; }
}

package java.time;

public class DateTimeException extends RuntimeException {
  public DateTimeException(String message) { super(message); }
  public DateTimeException(String message, Throwable cause) { super(message, cause); }
}

package java.time.format;

public class DateTimeParseException extends DateTimeException {
  private final String text;
  private final int index;
  public DateTimeParseException(String message, CharSequence text, int index) {
    super(message);
    this.text = text.toString();
    this.index = index;
  }
  public DateTimeParseException(String message, CharSequence text, int index, Throwable cause) {
    super(message, cause);
    this.text = text.toString();
    this.index = index;
  }
  public String getParsedString() { return text; }
  public int getErrorIndex() { return index; }
}

package java.util;

public class ConcurrentModificationException extends RuntimeException {
  public ConcurrentModificationException() {}
  public ConcurrentModificationException(String message) { super(message); }
  public ConcurrentModificationException(String message, Throwable cause) { super(message, cause); }
  public ConcurrentModificationException(Throwable cause) { super(cause); }
}

public class EmptyStackException extends RuntimeException {
  public EmptyStackException() {}
}

public class FormatFlagsConversionMismatchException extends IllegalFormatException {
  FormatFlagsConversionMismatchException() {}
}

public class IllegalFormatConversionException extends IllegalFormatException {
  IllegalFormatConversionException() {}
}

public class IllegalFormatException extends IllegalArgumentException {
  IllegalFormatException() {}
}

public class IllegalFormatPrecisionException extends IllegalFormatException {
  IllegalFormatPrecisionException() {}
}

public class InputMismatchException extends NoSuchElementException {
  public InputMismatchException() {}
  public InputMismatchException(String message) { super(message); }
}

public class MissingFormatArgumentException extends IllegalFormatException {
  MissingFormatArgumentException() {}
}

public class MissingFormatWidthException extends IllegalFormatException {
  MissingFormatWidthException() {}
}

public class NoSuchElementException extends RuntimeException {
  public NoSuchElementException() {}
  public NoSuchElementException(String message) { super(message); }
  public NoSuchElementException(String message, Throwable cause) { super(message, cause); }
  public NoSuchElementException(Throwable cause) { super(cause); }
}

public class UnknownFormatConversionException extends IllegalFormatException {
  UnknownFormatConversionException() {}
}

package java.util.concurrent;

public class ExecutionException extends Exception {
  protected ExecutionException() {}
  protected ExecutionException(String message) { super(message); }
  public ExecutionException(String message, Throwable cause) { super(message, cause); }
  public ExecutionException(Throwable cause) { super(cause); }
}

public class TimeoutException extends Exception {
  public TimeoutException() {}
  public TimeoutException(String message) { super(message); }
}

package java.util.regex;

public class PatternSyntaxException extends IllegalArgumentException {
  PatternSyntaxException() {}
}
