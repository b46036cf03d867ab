import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

@Description(name = "pick")
public class Pick extends GenericUDF {
  private transient StructObjectInspector struct;
  private transient StructField field;

  @Override
  public ObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    if (!(args[0] instanceof StructObjectInspector)) {
      throw new UDFArgumentTypeException(0, "Not a struct");
    }
    if (!(args[1] instanceof ConstantObjectInspector)) {
      throw new UDFArgumentTypeException(1, "Not a constant");
    }
    struct = (StructObjectInspector) args[0];
    Object name = ((ConstantObjectInspector) args[1]).getWritableConstantValue();
    field = struct.getStructFieldRef(name.toString());
    return field.getFieldObjectInspector();
  }

  @Override
  public Object evaluate(DeferredObject[] args) throws HiveException {
    return struct.getStructFieldData(args[0].get(), field);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("pick", children);
  }
}
