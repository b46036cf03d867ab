import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

@Description(name = "how_many")
public class HowMany extends GenericUDF {
  private transient ObjectInspector type;

  @Override
  public ObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    if (args.length != 1) throw new UDFArgumentLengthException("Pass one value");
    type = args[0];
    if (!(type instanceof ListObjectInspector || type instanceof MapObjectInspector)) {
      throw new UDFArgumentTypeException(0, "Pass an array or a map");
    }
    return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
  }

  // In Hive a value may be stored in many ways, and only its inspector can read it.
  @Override
  public Object evaluate(DeferredObject[] args) throws HiveException {
    Object value = args[0].get();
    if (value == null) return null;
    return type instanceof ListObjectInspector
        ? ((ListObjectInspector) type).getListLength(value)
        : ((MapObjectInspector) type).getMapSize(value);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("how_many", children);
  }
}
