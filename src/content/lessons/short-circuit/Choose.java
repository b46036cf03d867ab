import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;

// Hive needs no flag: it computes an argument when get() is called.
@Description(name = "choose")
public class Choose extends GenericUDF {
  private transient BooleanObjectInspector condition;
  private transient ObjectInspectorConverters.Converter yes;
  private transient ObjectInspectorConverters.Converter no;

  @Override
  public ObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    condition = (BooleanObjectInspector) args[0];
    // Two values of one type may be stored in different ways.
    ObjectInspector result = ObjectInspectorUtils.getStandardObjectInspector(args[1]);
    yes = ObjectInspectorConverters.getConverter(args[1], result);
    no = ObjectInspectorConverters.getConverter(args[2], result);
    return result;
  }

  @Override
  public Object evaluate(DeferredObject[] args) throws HiveException {
    Object value = args[0].get();
    return value != null && condition.get(value)
        ? yes.convert(args[1].get())
        : no.convert(args[2].get());
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("choose", children);
  }
}
