import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

@Description(name = "add_up")
public class AddUp extends GenericUDF {
  private transient ObjectInspectorConverters.Converter[] converters;

  @Override
  public ObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    ObjectInspector result = PrimitiveObjectInspectorFactory.javaDoubleObjectInspector;
    converters = new ObjectInspectorConverters.Converter[args.length];
    for (int i = 0; i < args.length; i++) {
      converters[i] = ObjectInspectorConverters.getConverter(args[i], result);
    }
    return result;
  }

  @Override
  public Object evaluate(DeferredObject[] args) throws HiveException {
    Double sum = null;
    for (int i = 0; i < args.length; i++) {
      Double n = (Double) converters[i].convert(args[i].get());
      if (n != null) sum = (sum == null ? 0 : sum) + n;
    }
    return sum;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("add_up", children);
  }
}
